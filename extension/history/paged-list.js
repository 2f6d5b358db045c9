import { button } from "../common/controls.js";
import { el } from "../common/dom.js";
import { t } from "../common/words.js";

/**
 * A list that loads one batch at a time, with a button for the next.
 * @template Item
 * @param {object} source
 * @param {string} source.className
 * @param {number} source.batchSize
 * @param {Item[]} source.first The first batch.
 * @param {(loaded: Item[]) => Promise<Item[]>} source.next
 * @param {(item: Item, before: Item | undefined) => HTMLElement} source.row
 */
export function pagedList({ className, batchSize, first, next, row }) {
  const list = el("ul", { class: className });
  /** @type {Item[]} */
  const loaded = [];
  /** @param {Item[]} batch */
  const append = (batch) => {
    for (const item of batch) {
      list.append(row(item, loaded.at(-1)));
      loaded.push(item);
    }
    if (batch.length < batchSize) more.remove();
  };
  const more = button(t("showMore"), async () => {
    const count = loaded.length;
    const batch = await next(loaded);
    // A double click asks twice for the same batch.
    if (count === loaded.length) append(batch);
  });
  more.classList.add("more");
  const holder = el("div", {}, list, more);
  append(first);
  return holder;
}
