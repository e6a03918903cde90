// Small pictures: of patterns, and of the rules of Life.

import { all, find, fromTemplate, make } from "./dom.js";
import { inked } from "./states.js";

/** @param {Thumbnail} picture */
export function thumbnail({ cells, states, swatches }) {
  const svg = find("svg", SVGElement, fromTemplate("thumbnail"));
  const [width, height] = [0, 1].map((axis) => cells.reduce((most, cell) => Math.max(most, cell[axis]), 0) + 1);
  const side = Math.max(width, height, 5) * 1.25;
  const square = side < 30 ? "h.9v.9h-.9z" : "h1v1h-1z";
  svg.setAttribute("viewBox", `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`);
  const plain = find("path", SVGElement, svg);
  const paths = [...new Set(states.length > 0 ? states : [undefined])].map((state) => {
    const path = /** @type {SVGElement} */ (plain.cloneNode());
    path.setAttribute("d", cells.filter((_, index) => states[index] === state).map(([x, y]) => `M${x} ${y}${square}`).join(""));
    return state ? inked(path, swatches[state - 1]) : path;
  });
  svg.replaceChildren(...paths);
  return svg;
}

/** @param {Lesson[]} lessons */
export function learnLessons(lessons) {
  /** @type {(isAlive: boolean, isMiddle: boolean) => HTMLElement} */
  const cell = (isAlive, isMiddle) => Object.assign(make("i"), { className: `${isAlive ? "alive" : ""} ${isMiddle ? "middle" : ""}` });
  /** @param {Lesson} lesson */
  const item = ({ cells, willLive, fate, neighbours }) => {
    const before = make("div", ...[...cells.join("")].map((mark, index) => cell(mark === "#", index === 4)));
    return make("li", make("figure", before, "→", cell(willLive, true)), make("b", fate), make("small", neighbours));
  };
  for (const list of all(".lessons")) list.replaceChildren(...lessons.map(item));
}
