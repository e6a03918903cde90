// Small helpers for the page's elements. Text only ever enters the page as text, never as markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @param {string} id */
export const field = (id) => find(`#${id}`, HTMLInputElement);

/** @param {string} name */
export const fromTemplate = (name) => document.importNode(find(`#${name}-template`, HTMLTemplateElement).content, true);

/** @param {string} selector */
export const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Changes an element's text only if it differs, which spares layout and screen readers.
 * @param {string} id
 * @param {string | null} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== (text ?? "")) element.textContent = text;
}

/**
 * Likewise for an attribute. `undefined` leaves it alone.
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean | undefined} value
 */
export function setAttribute(element, name, value) {
  if (value !== undefined && element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/**
 * The nearest element around an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 */
export function around(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}

/** Whether the page is in an article, and leaves the wheel and the fingers to that. */
export const isResting = () => document.body.classList.contains("resting");

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;
