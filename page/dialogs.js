// The dialogs: prompts, the built-in patterns, reports and the editor's question.

import { command, send } from "./connection.js";
import { all, around, byId, find, make, setText } from "./dom.js";
import { inked } from "./states.js";

/** @param {string} name */
const dialog = (name) => find(`#${name}-dialog`, HTMLDialogElement);
/** @param {string} id */
const input = (id) => find(`#${id}`, HTMLInputElement);

/** @type {Map<string, HTMLElement>} */
const cards = new Map();
/** How many searches are still to be answered. */
let searches = 0;
let opensFirstFound = false;
/** @type {number | undefined} */
let lastQuestion;

/**
 * Opens a dialog, with `text` ready to be replaced in its first field.
 * @param {string} name
 * @param {string} [text]
 */
export function openDialog(name, text = "") {
  if (!dialog(name).open) dialog(name).showModal();
  dialog(name).scrollTop = 0;
  const field = dialog(name).querySelector("input");
  if (!field) return;
  field.value = text;
  field.select();
  if (name === "patterns") search();
}

/** @param {Findings} report */
export function showReport({ title, lines, table }) {
  setText("report-title", title);
  setText("report-text", lines.join("\n"));
  byId("report-table").replaceChildren(...table.map((row) => make("tr", ...row.map((cell) => make("td", cell)))));
  openDialog("report");
}

/** @param {Notice | null} question */
export function showQuestion(question) {
  if (question && question.id !== lastQuestion) {
    setText("question", question.text);
    dialog("question").returnValue = "no";
    openDialog("question");
  }
  lastQuestion = question?.id;
}

/** @param {Builtin[]} patterns */
export function learnPatterns(patterns) {
  searches = 0;
  for (const pattern of patterns) cards.set(pattern.name, cardFor(pattern));
}

/** @param {Builtin} pattern */
function cardFor({ name, behaviour, description, credit, cells, states, swatches }) {
  const card = find("li", HTMLElement, document.importNode(find("#pattern-template", HTMLTemplateElement).content, true));
  const [width, height] = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])) + 1);
  const side = Math.max(width, height, 6) * 1.25;
  const square = side < 30 ? "h.9v.9h-.9z" : "h1v1h-1z";
  find("svg", Element, card).setAttribute("viewBox", `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`);
  const plain = find("path", SVGElement, card);
  const paths = [...new Set(states.length > 0 ? states : [undefined])].map((state) => {
    const path = /** @type {SVGElement} */ (plain.cloneNode());
    path.setAttribute("d", cells.filter((_, index) => states[index] === state).map(([x, y]) => `M${x} ${y}${square}`).join(""));
    return state ? inked(path, swatches[state - 1]) : path;
  });
  plain.replaceWith(...paths);
  find("b", Element, card).textContent = name;
  find("em", Element, card).textContent = behaviour;
  find("small", Element, card).textContent = `${description} ${credit}.`;
  find("button", HTMLElement, card).dataset.pattern = name;
  Object.assign(find(".insert", HTMLElement, card), { ariaLabel: `Paste ${name}` }).dataset.insert = name;
  return card;
}

function search() {
  searches++;
  send({ search: input("search").value });
}

/** @param {string[]} names */
export function showFound(names) {
  searches--;
  byId("patterns").replaceChildren(...names.flatMap((name) => cards.get(name) ?? []));
  openFirstFound();
}

/** Enter may come before the answer to the last letter typed. */
function openFirstFound() {
  if (!opensFirstFound || searches > 0) return;
  opensFirstFound = false;
  byId("patterns").querySelector("button")?.click();
}

function save() {
  const format = find("#save-format", HTMLSelectElement);
  const name = input("save-name").value.trim();
  const hasExtension = [...format.options].some((option) => name.endsWith(`.${option.value}`));
  send({ save: hasExtension ? name : `${name}.${format.value}` });
}

/** @param {MouseEvent} event */
function click(event) {
  const { pattern, insert, rule, grid, close } = around(event, "button")?.dataset ?? {};
  const field = input("rule-text");
  if (rule !== undefined) field.value = field.value.replace(/^[^:]*/, rule);
  if (grid !== undefined) field.value = field.value.replace(/(:.*)?$/, grid);
  if (pattern) command({ "open-builtin": pattern });
  if (insert) command({ "paste-builtin": insert });
  if (pattern || insert || close !== undefined) around(event, "button")?.closest("dialog")?.close();
}

/**
 * A press outside a dialog lands on the dialog itself.
 * @param {MouseEvent} event
 */
function closeIfOutside({ target, clientX, clientY }) {
  if (!(target instanceof HTMLDialogElement)) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
}

export function listenToDialogs() {
  addEventListener("click", click);
  for (const each of all("dialog")) each.addEventListener("mousedown", closeIfOutside);
  dialog("go-to").addEventListener("submit", () => command({ "go-to": input("go-to-text").value }));
  dialog("rule").addEventListener("submit", () => command({ "set-rule": input("rule-text").value }));
  dialog("save").addEventListener("submit", save);
  dialog("question").addEventListener("close", () => command({ answer: dialog("question").returnValue === "yes" }));
  input("search").addEventListener("input", search);
  input("search").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    opensFirstFound = true;
    openFirstFound();
  });
}
