// What a page declares about itself. Applications often leave it stale when they change address.

const MOST_DECLARATIONS = 1000;
// These only qualify another declaration, and are rightly the same from page to page.
const SITE_WIDE = /:(?:currency|scale|label\d)$/;

class PageFacts {
  /** The page that each declaration was first sent with. @type {Map<number, string>} */
  #owners = new Map();

  /**
   * The title, language, metadata and JSON-LD, less any that belong to an earlier page.
   * @param {string} key @param {LiveSnapshot} snapshot
   */
  of(key, snapshot) {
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
      if (RULES.keptMetadata.has(name) && (SITE_WIDE.test(name) || isOwn(name, meta.content))) {
        metadata[name] ??= meta.content.toWellFormed();
      }
    }
    const scripts = document.querySelectorAll('script[type="application/ld+json" i]');
    return {
      title: (isOwn("title", document.title)
        ? document.title
        : mainHeading(snapshot)
      ).toWellFormed(),
      language: document.documentElement.lang.toWellFormed(),
      metadata,
      json_ld: Array.from(scripts, (script) => script.textContent.toWellFormed()).filter((text) =>
        isOwn("json-ld", text),
      ),
    };
  }
}

/** From the snapshot, so that it holds nothing hidden, typed or left by another page.
 * @param {LiveSnapshot} snapshot */
function mainHeading({ nodes, sources }) {
  const headings = [];
  for (let index = 0; index < nodes.length; index++) {
    if (nodes[index][1] === "h1") headings.push(index);
  }
  /** @param {number} index */
  const isInMain = (index) => /** @type {Element} */ (sources[index]).closest("main, article");
  const heading = headings.find(isInMain) ?? headings[0];
  if (heading === undefined) return "";
  let text = "";
  for (let index = heading + 1; nodes[index]?.[0] >= heading; index++) {
    text += nodes[index][1] === "br" ? " " : (nodes[index][2] ?? "");
  }
  return text.replace(/\s+/g, " ").trim().slice(0, 300);
}
