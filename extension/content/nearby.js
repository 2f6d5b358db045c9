// A browser lays out every highlight again whenever the page changes, which takes a tenth of a
// second for 10,000. So a page with many has only those near the window painted.

const MARKS_IN_A_BATCH = 24;
// Two windows ahead, so that scrolling does not outrun it.
const NEARBY = "200%";

/**
 * Keep on `layer` the marks that are near the window, until the observer is disconnected.
 * @param {Mark[]} marks In the order of the page.
 * @param {Layer} layer
 * @returns {Generator<void, IntersectionObserver>}
 */
function* paintNearby(marks, layer) {
  /** One element stands for the batches before and after it. @type {Map<Element, number[]>} */
  const batchesBy = new Map();
  /** @type {Set<Element>} */
  const near = new Set();
  /** @type {Set<number>} */
  let painted = new Set();

  /** @param {number} batch */
  const marksOf = (batch) => marks.slice(batch * MARKS_IN_A_BATCH, (batch + 1) * MARKS_IN_A_BATCH);
  /** @param {IntersectionObserverEntry[]} entries */
  const repaint = (entries) => {
    for (const { target, isIntersecting } of entries)
      near[isIntersecting ? "add" : "delete"](target);
    const wanted = new Set([...near].flatMap((element) => batchesBy.get(element) ?? []));
    for (const mark of [...painted.difference(wanted)].flatMap(marksOf)) layer.remove(mark);
    for (const mark of [...wanted.difference(painted)].flatMap(marksOf)) layer.add(mark, mark.role);
    painted = wanted;
    layer.show();
  };

  for (let batch = 0; batch * MARKS_IN_A_BATCH < marks.length; batch++) {
    const element = holderOf(marks[batch * MARKS_IN_A_BATCH].node);
    if (element && !batchesBy.has(element)) batchesBy.set(element, batch ? [batch - 1] : []);
    if (element) batchesBy.get(element)?.push(batch);
    yield;
  }
  const observer = new IntersectionObserver(repaint, { rootMargin: NEARBY, scrollMargin: NEARBY });
  for (const element of batchesBy.keys()) observer.observe(element);
  return observer;
}
