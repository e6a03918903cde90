// The moving picture on the first screen. The editor works out its frames.

import { readColours } from "./colours.js";
import { send } from "./connection.js";
import { find } from "./dom.js";

const FRAME_TIME = 100;

const canvas = find("#showcase", HTMLCanvasElement);
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
let timer = 0;
let isWanted = false;

/** @param {boolean} isShown */
export function wantShowcase(isShown) {
  if (isShown && !isWanted) send("showcase");
  if (!isShown) clearInterval(timer);
  isWanted = isShown;
}

/**
 * @param {Point} size
 * @param {Bytes} frames The shades of each.
 */
export function playShowcase([columns, rows], frames) {
  const [context, side, length] = [canvas.getContext("2d"), canvas.width / columns, columns * rows];
  let start = 0;
  const paint = () => {
    if (!context) return;
    const { aged, named } = readColours();
    const bytes = new Uint8Array(aged.buffer);
    context.fillStyle = named.space;
    context.fillRect(0, 0, canvas.width, canvas.height);
    frames.subarray(start, start + length).forEach((shade, index) => {
      if (shade === 0) return;
      context.fillStyle = `rgb(${bytes.subarray(shade * 4, shade * 4 + 3).join(" ")})`;
      context.fillRect((index % columns) * side, Math.floor(index / columns) * side, side - 1, side - 1);
    });
    if (!prefersStill.matches) start = (start + length) % frames.length;
  };
  clearInterval(timer);
  paint();
  if (isWanted) timer = window.setInterval(paint, FRAME_TIME);
}
