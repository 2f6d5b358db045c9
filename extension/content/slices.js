// Do long work a slice at a time, so that the page never waits long for it.

const SLICE_MILLISECONDS = 10;
// Most pages are read within this, and the host then works while the browser finishes drawing.
const FIRST_SLICE_MILLISECONDS = 40;

let sliceEnd = 0;

/** Runs `work`, handing the thread back whenever it yields and the slice is spent.
 * @template T
 * @param {Generator<void, T>} work
 */
async function inSlices(work) {
  // Pieces of work that follow each other share a slice.
  sliceEnd ||= performance.now() + FIRST_SLICE_MILLISECONDS;
  for (;;) {
    if (performance.now() >= sliceEnd) {
      await nextTask();
      sliceEnd = performance.now() + SLICE_MILLISECONDS;
    }
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Timers that follow each other are held back by 4 ms each. */
function nextTask() {
  return globalThis.scheduler?.postTask?.(() => {}) ?? new Promise((done) => setTimeout(done));
}
