// The one-file page keeps the work: through a reload, a closed tab, a second tab, and the death of its worker.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { fileScenario } from "./scenario.js";
import { until } from "./user.js";

/** @typedef {import("./user.js").User} User */

/**
 * Waits until the browser has so many pieces of work, one of which holds `text`.
 * @param {User} user
 * @param {number} count
 * @param {string} text
 */
function isStored(user, count, text) {
  const read = () => user.page.evaluate(async () => {
    /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("life"));
    return (await result(database.transaction("records").objectStore("records").getAll())).map((bytes) => new TextDecoder().decode(bytes));
  });
  return until(() => read().then((records) => records.length === count && records.some((record) => record.includes(text))), () => `${text} was not stored`);
}

/**
 * A blinker at generation 0, a block at 10, and generation 15 on screen.
 * @param {User} user
 */
async function doSomeWork(user) {
  await user.sees({ generation: "0" });
  await user.drawLine();
  await user.type("g10\n");
  await user.sees({ generation: "10", "go-to-dialog": null });
  await user.drag([700, 500], [716, 500]);
  await user.drag([700, 516], [716, 516]);
  await user.type("g15\n");
  await user.sees({ generation: "15", population: "7", "go-to-dialog": null });
}

/** @param {User} user */
async function seesThatWork(user) {
  await user.sees({ generation: "15", population: "7", name: "Untitled (edited)" });
  await user.type("g0\n");
  await user.sees({ population: "3" });
  await user.type("g15\n");
  await user.sees({ population: "7" });
}

/** Runs in the page. Lets a test reach the editor's worker. */
function exposeWorker() {
  const Original = Worker;
  window.Worker = class extends Original {
    /** @param {string | URL} script */
    constructor(script) {
      super(script);
      Object.assign(window, { lastWorker: this });
    }
  };
}

fileScenario("every edit survives a reload and a closed tab", async (visit) => {
  const user = await visit();
  await doSomeWork(user);
  await user.page.reload();
  await seesThatWork(user);
  await user.page.close();
  await seesThatWork(await visit());
});

fileScenario("a run, the camera, the plot and a floating paste survive a reload and a closed tab", async (visit) => {
  const user = await visit("#pattern=acorn");
  await user.sees({ generation: "0" });
  await user.type("k[+");
  await user.paste("3o!");
  await user.click("Run");
  await user.sees({ generation: /^[1-9]\d/, "selection-size": "3 × 1" });
  const seen = { generation: /^[1-9]\d/, whereabouts: /^1:12/, peak: /^Population/, corner: await user.text("#corner"), "run-label": "Run" };
  await user.page.reload();
  await user.sees(seen);
  await user.page.close();
  await (await visit()).sees(seen);
});

fileScenario("each opened pattern is kept, and the address and Back go with the work", async (visit) => {
  const user = await visit("", () => {
    Reflect.deleteProperty(String.prototype, "toWellFormed");
    if (navigator.storage) navigator.storage.persist = async () => false;
  });
  await user.sees({ generation: "0" });
  await user.drawLine();
  await user.sees({ population: "3", fragile: /may erase your stored work/ });
  await user.follow("#pattern=glider");
  await user.sees({ name: "Glider" });
  for (const name of ["Block", "Toad", "Loaf", "Boat", "Tub", "Pond", "Pulsar"]) {
    await user.open(`${name}.rle`, `#N ${name}\n2o!`);
    await user.sees({ name });
  }
  assert.equal(await user.page.evaluate(() => location.hash), "");
  await isStored(user, 7, "Pulsar");
  await user.click("Recent");
  await user.sees({ recent: /^Pond.*Tub.*Boat.*Loaf.*Toad.*Untitled/ });
  await user.leaveBy(() => user.page.evaluate(() => history.back()));
  await user.sees({ population: "3", name: "Untitled (edited)" });
  await user.leaveBy(() => user.page.evaluate(() => history.forward()));
  await user.sees({ name: "Pulsar" });
});

/**
 * Runs in the page. Fills its storage as that of format version 2 was laid out.
 * @param {{ summary: Summary, record: string }[]} pieces
 */
async function store(pieces) {
  const request = indexedDB.open("life", 1);
  const names = ["summaries", "records"];
  request.onupgradeneeded = () => names.forEach((name) => request.result.createObjectStore(name));
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction(names, "readwrite");
  for (const { summary, record } of pieces) {
    transaction.objectStore("summaries").put(summary, summary.id);
    transaction.objectStore("records").put(new TextEncoder().encode(record), summary.id);
  }
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  request.result.close();
}

// What is expected follows from stored/write-version-2.js. When this fails, mend the page.
fileScenario("the work that a release stored opens whole", async (visit) => {
  const pieces = JSON.parse(await readFile(new URL("stored/version-2.json", import.meta.url), "utf8"));
  // An embedded page leaves the storage alone.
  await (await visit("#embed=1")).page.evaluate(store, pieces);
  const user = await visit();
  await seesThatWork(user);
  for (const [title, file, wanted] of /** @type {const} */ ([
    ["Gärten ☃", "marks.rle", /Gen=1\n#N Gärten ☃\n#C A note\.\n.*LifeHistory\nF\.A\$\.BCD\$2\.A3\$3\.B\.D\.F!/],
    ["drift.rle", "drift.rle", /Pos=1,0 Gen=1\n[^]*Drift\nB\.A!\n+@RULE Drift\nCells move east[^]*1 10 20 200/],
  ])) {
    await user.click("Recent");
    await user.leaveBy(() => user.click(title));
    await user.sees({ generation: "1" });
    await user.click("Save");
    await user.fill("save-name", file);
    await user.click("Download");
    assert.match(String(await user.downloaded(file)), wanted);
  }
});

fileScenario("two tabs keep their own work, and a later one can open either", async (visit) => {
  const first = await visit();
  await doSomeWork(first);
  await isStored(first, 1, '"generation":"15"');
  const second = await visit();
  await second.sees({ generation: "15", population: "7" });
  await second.setRule("B36/S23");
  await isStored(second, 2, "B36/S23");
  for (const [user, rule] of /** @type {const} */ ([[first, "B3/S23"], [second, "B36/S23"]])) {
    await user.page.bringToFront();
    await user.page.reload();
    await user.sees({ generation: "15", rule });
    await user.page.close();
  }
  const third = await visit();
  await third.sees({ rule: "B36/S23" });
  await third.click("Recent");
  await third.leaveBy(() => third.click("Untitled"));
  await third.sees({ rule: "B3/S23", generation: "15" });
});

fileScenario("what one tab shows outlasts whatever another does", async (visit) => {
  const first = await visit();
  await first.sees({ generation: "0" });
  await first.drawLine();
  await isStored(first, 1, "[M2]");
  const second = await visit();
  await second.sees({ population: "3" });
  const third = await visit("#pattern=block");
  await third.sees({ population: "4" });
  await third.open("tub.rle", "#N Tub\nbo$obo$bo!");
  await isStored(third, 2, "Tub");
  await first.page.bringToFront();
  await first.open("dot.rle", "o!");
  await first.click("Discard");
  for (const name of ["A", "B", "C", "D", "E", "F", "G"]) {
    await first.open(`${name}.rle`, `#N Only ${name}\n2o!`);
    await first.sees({ name: `Only ${name}` });
  }
  await isStored(first, 8, "Only G");
  for (const [user, name] of /** @type {const} */ ([[second, "Untitled (edited)"], [third, "Tub"]])) {
    await user.page.bringToFront();
    await user.page.reload();
    await user.sees({ name });
  }
});

fileScenario("an address whose work was deleted says so", async (visit) => {
  const user = await visit();
  await user.sees({ generation: "0" });
  await user.open("tub.rle", "#N Tub\nbo$obo$bo!");
  await isStored(user, 1, "Tub");
  await user.follow("#pattern=block");
  await user.click("Recent");
  await user.click("Delete");
  await user.sees({ recent: "" });
  await user.leaveBy(() => user.page.evaluate(() => history.back()));
  await user.sees({ "storage-news": /no longer stored/ });
});

fileScenario("a rule file is remembered on a later visit", async (visit) => {
  const user = await visit();
  await user.sees({ generation: "0" });
  await user.open("Inks.rule", "@RULE Inks\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n");
  await isStored(user, 2, "@RULE Inks");
  await user.page.close();
  const later = await visit("#pattern=glider");
  await later.sees({ population: "5" });
  await later.open("drops.rle", "x = 2, y = 1, rule = Inks\nAB!\n");
  await later.sees({ rule: "Inks", name: "drops.rle", population: "2" });
});

fileScenario("a link opens as it was sent, except on a reload of the tab that has edited it", async (visit) => {
  const user = await visit("#pattern=glider");
  await user.sees({ population: "5" });
  await user.drawLine();
  await user.sees({ population: "8" });
  await user.page.reload();
  await user.sees({ population: "8" });
  await (await visit("#pattern=glider")).sees({ population: "5", "storage-news": /earlier work/ });
  await user.page.bringToFront();
  await user.follow("#pattern=glider&run=0");
  await user.sees({ population: "5", "storage-news": /earlier work/ });
});

for (const [state, prepare] of /** @type {const} */ ([
  ["full", () => (IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); })],
  ["forbidden", () => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
    }
  }],
])) {
  fileScenario(`storage that is ${state} is said plainly, and the editor works on`, async (visit) => {
    const user = await visit("", prepare);
    await doSomeWork(user);
    await user.sees({ "storage-news": new RegExp(`storage is ${state}.*Save it as a file`) });
    assert.equal(await user.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
    await user.click("Theme");
  });
}

fileScenario("the work is still there after the worker crashes, or is ended without a word", async (visit) => {
  const user = await visit("", exposeWorker);
  await doSomeWork(user);
  // It has no memory for so long an input.
  await user.page.evaluate(() => Reflect.get(window, "lastWorker").postMessage({ type: "message", bytes: { length: 2 ** 30 } }));
  await user.sees({ notice: /stopped \(it ran out of memory\) and has started again/ });
  await seesThatWork(user);
  await user.page.evaluate(() => Reflect.get(window, "lastWorker").terminate());
  await user.press("f");
  await user.click("Restart");
  await user.sees({ notice: /has started again/, stuck: null });
  await seesThatWork(user);
});

fileScenario("a helper that dies costs only its answer", async (visit) => {
  const user = await visit("#pattern=soup:1500x1500", exposeWorker);
  await user.sees({ generation: "0" });
  await user.page.evaluate(() => Reflect.deleteProperty(window, "lastWorker"));
  await user.press("c");
  await user.page.waitForFunction(() => Reflect.get(window, "lastWorker")?.dispatchEvent(new ErrorEvent("error", { message: "unreachable" })));
  await user.sees({ notice: "Studying failed: it ran out of memory" });
  await user.press(" ");
  await user.sees({ generation: "1" });
});
