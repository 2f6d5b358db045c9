// A treemap: each theme's area is its share of the pages.

import { el } from "../common/dom.js";
import { counted, t } from "../common/words.js";

const MOST_TILES = 26;
// A smaller share of the map has no room for a label.
const LEAST_SHARE = 0.026;
const WIDTH = 3;
const HEIGHT = 1;
// Steps of the golden angle keep neighbouring ids far apart in hue.
const HUE_STEP = 137.5;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** Gives an element its theme's colour. @param {HTMLElement} element @param {Topic} topic */
export function tinted(element, topic) {
  element.style.setProperty("--hue", String(((topic.parent ?? topic.id) * HUE_STEP) % 360));
  return element;
}

/** @param {Topic[]} topics */
export function themeMap(topics) {
  const shown = topics.toSorted((a, b) => b.size - a.size).slice(0, MOST_TILES);
  if (shown.length < 2) return null;
  const least = LEAST_SHARE * sum(shown.map((topic) => topic.size));
  const boxes = divide(
    shown.map((topic) => Math.max(topic.size, least)),
    { x: 0, y: 0, width: WIDTH, height: HEIGHT },
  );
  const tiles = shown.map((topic, place) => {
    const size = counted("pages", topic.size);
    const link = { href: `#/topic/${topic.id}`, title: `${topic.label} · ${size}` };
    const tile = el("a", link, el("strong", { dir: "auto" }, topic.label), el("span", {}, size));
    const { x, y, width, height } = boxes[place];
    const shares = { x: x / WIDTH, y: y / HEIGHT, width: width / WIDTH, height: height / HEIGHT };
    for (const [name, share] of Object.entries(shares))
      tile.style.setProperty(`--${name}`, `${100 * share}%`);
    tile.style.setProperty("--share", String(topic.size / shown[0].size));
    return tinted(tile, topic);
  });
  const look = shown.length > MOST_TILES / 2 ? "theme-map is-full" : "theme-map";
  return el("nav", { class: look, "aria-label": t("themeMap") }, tiles);
}

/**
 * Cut the box in two where the sizes, largest first, are best balanced, and so on in each half.
 * @param {number[]} sizes
 * @param {Box} box
 * @returns {Box[]}
 */
function divide(sizes, box) {
  if (sizes.length === 1) return [box];
  const total = sum(sizes);
  let cut = 1;
  while (cut < sizes.length - 1 && sum(sizes.slice(0, cut)) + sizes[cut] / 2 <= total / 2) cut++;
  const share = sum(sizes.slice(0, cut)) / total;
  const { x, y, width, height } = box;
  // Labels run across, so tiles should be wider than they are tall.
  const [first, second] =
    width > 3.4 * height
      ? [
          { ...box, width: width * share },
          { ...box, x: x + width * share, width: width * (1 - share) },
        ]
      : [
          { ...box, height: height * share },
          { ...box, y: y + height * share, height: height * (1 - share) },
        ];
  return [...divide(sizes.slice(0, cut), first), ...divide(sizes.slice(cut), second)];
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
