// The rule's states: their colours, and the swatches that choose one to draw with.

import { command } from "./connection.js";
import { all, around, byId, make } from "./dom.js";

/** @type {Swatch[]} */
let swatches = [];
/** The state whose swatches are marked, or 0 for none. */
let marked = 0;

/** The faint and the full colour of each state from 1, in the present theme. A plain two-state rule has none. */
export const inks = () => swatches.map((swatch) => swatch[document.documentElement.dataset.theme === "dark" ? "dark" : "light"]);

/**
 * Gives `element` the swatch's colour for each theme. The style sheet chooses between them.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Swatch} swatch
 */
export function inked(element, { light, dark }) {
  element.classList.add("inked");
  element.style.setProperty("--on-light", `rgb(${light[1].join(" ")})`);
  element.style.setProperty("--on-dark", `rgb(${dark[1].join(" ")})`);
  return element;
}

/** @param {Swatch[]} received */
export function learnStates(received) {
  swatches = received;
  marked = 0;
  /** @type {(swatch: Swatch, index: number) => HTMLElement} */
  const button = (swatch, index) => {
    const element = make("button", inked(make("i"), swatch), make("span", swatch.label));
    element.dataset.state = String(index + 1);
    element.ariaPressed = "false";
    return element;
  };
  for (const list of all(".swatches")) list.replaceChildren(...swatches.map(button));
  byId("states").hidden = swatches.length < 2;
}

/** @param {Status} status */
export function showDrawingState({ drawingState }) {
  if (drawingState === marked) return;
  marked = drawingState;
  for (const button of all("[data-state]")) button.ariaPressed = String(button.dataset.state === String(marked));
  document.querySelector('#states [data-state][aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function listenToStates() {
  addEventListener("click", (event) => {
    const button = around(event, "[data-state]");
    if (!button?.dataset.state) return;
    command({ "draw-with": button.dataset.state });
    button.closest("dialog")?.close();
  });
  // Most wheels turn only up and down.
  const row = byId("state-row");
  row.addEventListener("wheel", (event) => row.scrollBy(event.deltaY, 0), { passive: true });
}
