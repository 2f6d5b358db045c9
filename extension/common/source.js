// The folder that Pageglean was installed from. `pageglean install` fills it in, in its copies.

/** @type {string} */
export const SOURCE = "";
