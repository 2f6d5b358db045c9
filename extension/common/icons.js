// Line drawings on a 16-unit grid.

const PATHS = {
  back: "M10 3 5 8l5 5",
  check: "m3 8.5 3.2 3.2L13 4.8",
  close: "m4 4 8 8M12 4l-8 8",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  down: "M8 3v10M4 9l4 4 4-4",
  forward: "m6 3 5 5-5 5",
  history: "M2 2.5h6.5v7H2zM10.5 2.5H14v4h-3.5zM2 11.5h6.5v2H2zM10.5 8.5H14v5h-3.5z",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  marker: "m5 8 6-6 3 3-6 6H5zM5 11l-2 2M2 14.5h7",
  more: "M3 8h.01M8 8h.01M13 8h.01",
  open: "M9 2.5h4.5V7M13.5 2.5 7.5 8.5M11.5 10v3.5h-9v-9H6",
  page: "M3.5 1.5h6l3 3v10h-9zM6 8h4M6 11h4",
  pause: "M5.5 3v10M10.5 3v10",
  play: "M4.5 2.5v11l9-5.5z",
  plus: "M8 3v10M3 8h10",
  search: "M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10zM11 11l3 3",
  settings: "M2 4.5h12M2 11.5h12M6 2.5v4M10.5 9.5v4",
  table: "M2 3h12v10H2zM2 6.5h12M6.5 3v10",
  topic: "M2 2h5.5L14 8.5 8.5 14 2 7.5zM5 5h.01",
  up: "M8 13V3M4 7l4-4 4 4",
  warning: "M8 2 14.5 13.5h-13zM8 6.5v3M8 11.5v.01",
};
const SVG = "http://www.w3.org/2000/svg";

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 16 16");
  picture.setAttribute("aria-hidden", "true");
  picture.classList.add("icon", `icon-${name}`);
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", PATHS[name]);
  picture.append(path);
  return picture;
}
