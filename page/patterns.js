// The patterns to pick from: their cards, categories and search. The editor sends a few at a time.

import { command, send } from "./connection.js";
import { dialog, openDialog } from "./dialogs.js";
import { all, around, byId, field, find, fromTemplate, make } from "./dom.js";
import { isTouchPhone } from "./layout.js";
import { thumbnail } from "./thumbnails.js";

/** How many searches are still to be answered. */
let searches = 0;
let opensFirstFound = false;

/** Asks for more once the last card comes into view. */
const lastCard = new IntersectionObserver((changes) => {
  if (!changes.some((change) => change.isIntersecting)) return;
  lastCard.disconnect();
  ask(byId("patterns").childElementCount);
});

export function openPatterns() {
  send("browse");
  openDialog("patterns");
  // A phone's keyboard would cover the list.
  if (isTouchPhone()) byId("patterns-title").focus();
}

/** A new editor will not answer what the last one was asked. */
export function forgetSearches() {
  searches = 0;
}

/** The editor has found other patterns in the user's folders. */
export function searchAgain() {
  if (dialog("patterns").open) ask(0);
}

/** @param {Card} pattern */
function cardFor(pattern) {
  const { name, title, behaviour, description, credit } = pattern;
  const card = find("li", HTMLElement, fromTemplate("pattern"));
  find("b", Element, card).textContent = title;
  find("em", Element, card).textContent = behaviour;
  find("small", Element, card).textContent = credit ? `${description} ${credit[0].toUpperCase()}${credit.slice(1)}.` : description;
  const [opener, inserter] = card.querySelectorAll("button");
  opener.prepend(thumbnail(pattern));
  Object.assign(opener.dataset, { pattern: name, close: "" });
  Object.assign(inserter.dataset, { insert: name, close: "" });
  card.toggleAttribute("data-own", pattern.own);
  inserter.ariaLabel = `Add ${title}`;
  return card;
}

/**
 * @param {string} category
 * @param {string} [label]
 */
function buttonFor(category, label = category) {
  const button = make("button", label);
  button.dataset.category = category;
  return button;
}

/** @param {number} from */
function ask(from) {
  searches++;
  lastCard.disconnect();
  send({ search: { query: field("search").value, from } });
}

/** @param {Extract<FromServer, { type: "found" }>} found */
export function showFound({ categories, patterns, from, hasMore }) {
  // A later answer will replace this one.
  if (--searches > 0) return;
  const [query, list, counts] = [field("search").value, byId("patterns"), new Map(categories)];
  if (byId("categories").childElementCount !== counts.size) byId("categories").replaceChildren(...categories.map(([category]) => buttonFor(category)));
  for (const button of all("#categories button")) button.ariaPressed = String(button.textContent === query);
  // With no search, the first few of each category come under its heading.
  const items = patterns.flatMap((pattern, index) => {
    const { category } = pattern;
    if (query !== "" || category === patterns[index - 1]?.category) return [cardFor(pattern)];
    const heading = make("li", category, buttonFor(category, `All ${counts.get(category)}`));
    return [Object.assign(heading, { className: "heading" }), cardFor(pattern)];
  });
  if (from === 0) list.replaceChildren();
  list.append(...items);
  if (hasMore && list.lastElementChild) lastCard.observe(list.lastElementChild);
  openFirstFound();
}

/** Enter may come before the answer to the last letter typed. */
function openFirstFound() {
  if (!opensFirstFound || searches > 0) return;
  opensFirstFound = false;
  all("#patterns [data-pattern]")[0]?.click();
}

export function listenToPatterns() {
  addEventListener("click", (event) => {
    const { pattern, insert, category } = around(event, "button")?.dataset ?? {};
    const isOwn = around(event, "[data-own]");
    if (pattern) command(isOwn ? { "open-named": pattern } : { "open-builtin": pattern });
    if (insert) command(isOwn ? { "paste-named": insert } : { "paste-builtin": insert });
    if (!category) return;
    field("search").value = field("search").value === category ? "" : category;
    dialog("patterns").scrollTop = 0;
    ask(0);
  });
  field("search").addEventListener("input", () => ask(0));
  field("search").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    opensFirstFound = true;
    openFirstFound();
  });
}
