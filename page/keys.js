// The keyboard and the list of keys, both from the editor's table of keys.

import { closeWaiting } from "./dialogs.js";
import { around, byId, isDialogOpen, make } from "./dom.js";
import { canvas } from "./picture.js";

const IS_MAC = navigator.userAgent.includes("Mac");

/** @type {Map<string, string>} */
const actions = new Map();

/** @param {string} key */
const keycap = (key) => make("kbd", IS_MAC ? key.replace("Ctrl+", "⌘") : key);

/**
 * The first key for an action, if it has any.
 * @param {string | undefined} action
 */
export function keycapOf(action) {
  const key = [...actions].find(([, each]) => each === action)?.[0];
  return key ? keycap(key) : "";
}

/** @param {[string, Binding[]][]} groups */
export function learnKeys(groups) {
  for (const [keys, action] of groups.flatMap(([, bindings]) => bindings).flatMap((binding) => binding.effects)) {
    for (const key of keys.split(" ")) actions.set(key, action);
  }
  /** @param {Binding} binding */
  const row = ({ label, shown }) => make("p", make("span", label), ...shown.split(" ").map(keycap));
  byId("keys").replaceChildren(...groups.map(([title, bindings]) => make("section", make("h3", title), ...bindings.map(row))));
}

/**
 * The key's name, as the table spells it.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  // Windows reports AltGr, which many layouts need for brackets, as Ctrl with Alt.
  const ctrl = (event.ctrlKey && !event.altKey) || event.metaKey ? "Ctrl+" : "";
  const isSymbol = event.key.length === 1;
  const alt = event.altKey && (!isSymbol || /[a-z0-9]/i.test(event.key)) ? "Alt+" : "";
  const shift = event.shiftKey && (ctrl || !isSymbol) ? "Shift+" : "";
  const key = isSymbol ? event.key.toUpperCase().replace(" ", "Space") : event.key.replace("Arrow", "").replace("Escape", "Esc");
  return ctrl + alt + shift + key;
}

/**
 * Whether the browser should have this key.
 * @param {KeyboardEvent} event
 * @param {string} name
 */
function isForBrowser(event, name) {
  // Tab steps only once the picture has been clicked, so that nobody without a mouse is trapped in it.
  if (event.key === "Tab") return canvas.dataset.clicked === undefined || document.body.matches(".embedded");
  if (name === "Ctrl+C") return getSelection()?.isCollapsed === false;
  if (around(event, "#speed-slider, select") && ["Left", "Right", "Up", "Down", "Space"].includes(name)) return true;
  return name === "Ctrl+V" || ((name === "Enter" || name === "Space") && around(event, "button, a") !== null);
}

/** @param {(action: string) => void} perform */
export function listenToKeys(perform) {
  addEventListener("keydown", (event) => {
    const name = nameOf(event);
    if (actions.has(name) && !event.repeat) closeWaiting();
    if (isDialogOpen() || !byId("offline").hidden || isForBrowser(event, name)) return;
    if (name === "Esc") delete canvas.dataset.clicked;
    const isOnTimeline = around(event, "#scrub") && (name === "Left" || name === "Right");
    const action = actions.get(isOnTimeline ? name.replace("Left", "PageUp").replace("Right", "PageDown") : name);
    if (!action) return;
    event.preventDefault();
    perform(action);
  });
  canvas.addEventListener("pointerdown", () => (canvas.dataset.clicked = ""));
  canvas.addEventListener("blur", () => delete canvas.dataset.clicked);
  // A clicked button does not take the focus, so Enter and Space go on running and stepping.
  addEventListener("mousedown", (event) => {
    if (!around(event, "button") || isDialogOpen()) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
}
