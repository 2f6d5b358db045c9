// What a page declares about itself. Applications often leave it stale when they change address.

const MOST_DECLARATIONS = 1000;

class PageFacts {
  /** The page that each declaration was first sent with. @type {Map<number, string>} */
  #owners = new Map();

  /**
   * The title, language, metadata and JSON-LD, less any that belong to an earlier page.
   * @param {string} key
   */
  of(key) {
    if (this.#owners.size > MOST_DECLARATIONS) this.#owners.clear();
    /** @param {string} kind @param {string} text */
    const isOwn = (kind, text) => {
      const hash = hashOf(kind + text);
      if (!this.#owners.has(hash)) this.#owners.set(hash, key);
      return this.#owners.get(hash) === key;
    };
    /** @type {Record<string, string>} */
    const metadata = {};
    for (const meta of document.querySelectorAll("meta")) {
      const name = (meta.getAttribute("property") || meta.name).toLowerCase();
      if (RULES.keptMetadata.has(name) && isOwn(name, meta.content)) {
        metadata[name] ??= meta.content.toWellFormed();
      }
    }
    const scripts = document.querySelectorAll('script[type="application/ld+json" i]');
    return {
      title: (isOwn("title", document.title) ? document.title : mainHeading()).toWellFormed(),
      language: document.documentElement.lang.toWellFormed(),
      metadata,
      json_ld: Array.from(scripts, (script) => script.textContent.toWellFormed()).filter((text) =>
        isOwn("json-ld", text),
      ),
    };
  }
}

function mainHeading() {
  const shown = [...document.querySelectorAll("h1")].filter(
    (heading) =>
      heading.checkVisibility() &&
      !isEditable(heading) &&
      !heading.querySelector("[contenteditable], textarea, select"),
  );
  const heading = shown.find((each) => each.closest("main, article")) ?? shown[0];
  return (heading?.textContent ?? "").replace(/\s+/g, " ").trim().slice(0, 300);
}
