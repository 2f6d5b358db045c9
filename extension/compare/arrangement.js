// Which rows and columns are in view, and in what order.

const STATES = ["differs", "same", "single"];
const AFTER_LEADING = 1000;
const MOST_UNFOLDED = 14;

/** @param {Column} column */
export function keyOf({ page, subject }) {
  return `${page.id} ${subject}`;
}

/** The numbers of the columns in view, in order. Gaps come last whichever way a row is sorted.
 * @param {Comparison} comparison @param {Arrangement} arrangement */
export function columnsInView({ columns, rows }, { sort, hiddenColumns, showsUnjudged }) {
  const numbers = [...columns.keys()].filter((number) => {
    const { passes, is_unjudged } = columns[number];
    const isLetThrough = passes || (showsUnjudged && is_unjudged);
    return isLetThrough && !hiddenColumns.includes(keyOf(columns[number]));
  });
  const cells = rows.find((row) => row.name === sort?.row)?.cells;
  if (!cells) return numbers;
  return numbers.sort((left, right) => {
    const [one, other] = [cells[left], cells[right]];
    if (!one || !other) return Number(!one) - Number(!other);
    const rising = (one.rank ?? 0) - (other.rank ?? 0);
    return (one.group ?? 0) - (other.group ?? 0) || (sort?.isDescending ? -rising : rising);
  });
}

/** The leading rows, and then differences first. What differs depends on the columns in view.
 * @param {Comparison} comparison @param {Arrangement} arrangement @param {number[]} columns */
export function rowsInView({ rows }, { hiddenRows }, columns) {
  return rows
    .filter(({ name, cells }) => !hiddenRows.includes(name) && columns.some((n) => cells[n]))
    .map((row) => ({ ...row, state: stateOf(columns.flatMap((n) => row.cells[n] ?? [])) }))
    .sort((one, other) => placeOf(one) - placeOf(other));
}

/** @param {Row} row */
export function isLeading({ lead }) {
  return typeof lead === "number";
}

/** @param {Row} row */
function placeOf({ lead, state }) {
  return lead ?? AFTER_LEADING + STATES.indexOf(state);
}

/** How many of the rows fold away. A few are not worth a click. @param {Row[]} rows */
export function foldable(rows) {
  const further = rows.filter((row) => !isLeading(row)).length;
  return further < rows.length && rows.length > MOST_UNFOLDED ? further : 0;
}

/** @param {Cell[]} cells @returns {Row["state"]} */
function stateOf(cells) {
  if (cells.length === 1) return "single";
  return cells.every(({ rank }) => rank === cells[0].rank) ? "same" : "differs";
}

/** Upwards, then downwards, then as the pages were chosen.
 * @param {Arrangement["sort"]} sort @param {string} row */
export function nextSort(sort, row) {
  if (sort?.row !== row) return { row, isDescending: false };
  return sort.isDescending ? null : { row, isDescending: true };
}
