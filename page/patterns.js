// The built-in patterns: their cards, categories and search.

import { command, send } from "./connection.js";
import { openDialog } from "./dialogs.js";
import { all, around, byId, field, find, fromTemplate, make } from "./dom.js";
import { isTouchPhone } from "./layout.js";
import { thumbnail } from "./thumbnails.js";

/** @type {Map<string, { card: HTMLElement, category: string }>} */
const entries = new Map();
/** How many searches are still to be answered. */
let searches = 0;
let opensFirstFound = false;

export function openPatterns() {
  openDialog("patterns");
  // A phone's keyboard would cover the list.
  if (isTouchPhone()) byId("patterns-title").focus();
}

/** @param {Builtin[]} patterns */
export function learnPatterns(patterns) {
  searches = 0;
  for (const pattern of patterns) entries.set(pattern.name, { card: cardFor(pattern), category: pattern.category });
  const categories = new Set(patterns.map((pattern) => pattern.category));
  byId("categories").replaceChildren(...[...categories].map((category) => make("button", category)));
}

/** @param {Builtin} pattern */
function cardFor(pattern) {
  const { name, title, behaviour, description, credit } = pattern;
  const card = find("li", HTMLElement, fromTemplate("pattern"));
  find("b", Element, card).textContent = title;
  find("em", Element, card).textContent = behaviour;
  find("small", Element, card).textContent = `${description} ${credit[0].toUpperCase()}${credit.slice(1)}.`;
  const [opener, inserter] = card.querySelectorAll("button");
  opener.prepend(thumbnail(pattern));
  Object.assign(opener.dataset, { pattern: name, close: "" });
  Object.assign(inserter.dataset, { insert: name, close: "" });
  inserter.ariaLabel = `Add ${title}`;
  return card;
}

function search() {
  const query = field("search").value;
  searches++;
  send({ search: query });
  for (const button of all("#categories button")) button.ariaPressed = String(button.textContent === query);
}

/** @param {string[]} names */
export function showFound(names) {
  searches--;
  const found = names.flatMap((name) => entries.get(name) ?? []);
  // The answers to a search are in order of merit, which mixes the categories.
  const hasHeadings = field("search").value === "";
  const items = found.flatMap(({ card, category }, index) => {
    const isFirst = hasHeadings && category !== found[index - 1]?.category;
    return isFirst ? [Object.assign(make("li", category), { className: "heading" }), card] : [card];
  });
  byId("patterns").replaceChildren(...items);
  openFirstFound();
}

/** Enter may come before the answer to the last letter typed. */
function openFirstFound() {
  if (!opensFirstFound || searches > 0) return;
  opensFirstFound = false;
  byId("patterns").querySelector("button")?.click();
}

export function listenToPatterns() {
  addEventListener("click", (event) => {
    const { pattern, insert } = around(event, "button")?.dataset ?? {};
    if (pattern) command({ "open-builtin": pattern });
    if (insert) command({ "paste-builtin": insert });
  });
  byId("categories").addEventListener("click", (event) => {
    const button = around(event, "button");
    if (!button) return;
    field("search").value = button.ariaPressed === "true" ? "" : (button.textContent ?? "");
    search();
  });
  field("search").addEventListener("input", search);
  field("search").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    opensFirstFound = true;
    openFirstFound();
  });
}
