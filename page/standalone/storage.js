// The browser's storage. Every later version must read what this one writes.
//
// IndexedDB holds a summary and a record for each piece of work, under one id. A tab claims the work that it shows, in
// localStorage, and changes or removes only what no other tab has claimed. Otherwise it goes on under a new id. A claim
// outlives a tab that crashes, and that costs only a copy.
//
// The records also hold the rule files that the user has opened, under their names.
//
// A bookmark changes with every frame, and must be stored at once when the tab goes. So it is in sessionStorage for the tab
// itself, and for its own work in localStorage too.

const STORES = ["summaries", "records"];
/** So many pieces of work are kept although files hold them too. Unsaved work stays until the user gives it up. */
const MAX_SAVED = 5;
/** A browser can leave a database unopened for ever. */
const PATIENCE = 5000;

/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {Set<string>} */
const claimed = new Set();
/**
 * The work that this tab shows.
 * @type {string | undefined}
 */
let shown;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

function open() {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("life", 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    result(request).then(resolve, reject);
    setTimeout(() => reject(new Error("the storage does not answer")), PATIENCE);
  }).catch((error) => {
    database = undefined;
    throw error;
  });
  return database;
}

/** @param {(summaries: IDBObjectStore, records: IDBObjectStore) => void} change */
async function update(change) {
  const transaction = (await open()).transaction(STORES, "readwrite");
  change(transaction.objectStore("summaries"), transaction.objectStore("records"));
  // Otherwise it would wait for this page to hear of each request, and a tab that is closing never does.
  transaction.commit();
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
}

/** @param {string} name */
const store = async (name) => (await open()).transaction(name).objectStore(name);

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

const tab = newId();

/** @param {string} id */
const claimKey = (id) => `life-claim-${id} ${tab}`;

/** @param {string} id */
const claimsOn = (id) => Object.keys(localStorage).filter((key) => key.split(" ")[0] === `life-claim-${id}`);

/** @param {string} id */
const bookmarkKey = (id) => `life-bookmark-${id}`;

/** @param {string} id */
export const isClaimedElsewhere = (id) => claimsOn(id).some((key) => key !== claimKey(id));

/** @param {string} id */
const isOwn = (id) => claimed.has(id) && !isClaimedElsewhere(id);

/** @param {string} id */
function claim(id) {
  localStorage.setItem(claimKey(id), "");
  claimed.add(id);
}

/** @param {string} id */
function giveUp(id) {
  if (claimed.delete(id)) localStorage.removeItem(claimKey(id));
}

/** The tab is going. If it comes back, it goes on under new ids. */
export const release = () => claimed.forEach(giveUp);

/** @param {string} id */
export function show(id) {
  shown = id;
}

/**
 * @param {string} id
 * @returns {Link | undefined}
 */
export function readBookmark(id) {
  const text = sessionStorage.getItem(bookmarkKey(id)) ?? localStorage.getItem(bookmarkKey(id));
  return text ? JSON.parse(text) : undefined;
}

/** @type {(id: string, bookmark: Link) => void} */
export function writeBookmark(id, bookmark) {
  try {
    for (const each of isOwn(id) ? [sessionStorage, localStorage] : [sessionStorage]) each.setItem(bookmarkKey(id), JSON.stringify(bookmark));
  } catch {
    // Storage that fails is told of when there are edits to lose.
  }
}

/** The work that this tab does not show, newest first. */
export async function list() {
  /** @type {Summary[]} */
  const summaries = await result((await store("summaries")).getAll());
  return summaries.filter(({ id }) => id !== shown).sort((a, b) => b.time - a.time);
}

/**
 * Reads some work for this tab to go on with.
 * @param {string} id
 * @returns {Promise<Bytes | undefined>}
 */
export async function take(id) {
  const record = await result((await store("records")).get(id));
  if (record) claim(id);
  return record;
}

/**
 * Starts to store the work that is shown, and returns the id that it gets.
 * @param {Omit<Summary, "id" | "time">} about
 * @param {Bytes} record
 */
export function write(about, record) {
  const id = shown && isOwn(shown) ? shown : newId();
  if (shown && id !== shown) giveUp(shown);
  claim(id);
  const written = update((summaries, records) => {
    summaries.put({ ...about, id, time: Date.now() }, id);
    records.put(record, id);
  });
  return { id, written };
}

/** @param {string} id */
export async function remove(id) {
  await update((...stores) => stores.forEach((each) => each.delete(id)));
  for (const key of [...claimsOn(id), bookmarkKey(id)]) localStorage.removeItem(key);
}

/**
 * Removes some work, unless another tab shows it too.
 * @param {string} id
 */
export async function drop(id) {
  const wasOwn = isOwn(id);
  giveUp(id);
  if (wasOwn) await remove(id);
}

export async function prune() {
  for (const { id } of (await list()).filter(({ unsaved }) => !unsaved).slice(MAX_SAVED)) {
    if (!isClaimedElsewhere(id)) await remove(id);
  }
}

/** @type {(name: string, contents: Bytes) => Promise<void>} */
export const writeRuleFile = (name, contents) => update((_, records) => records.put(contents, name));

/** @type {(name: string) => Promise<Bytes | undefined>} */
export const readRuleFile = async (name) => result((await store("records")).get(name));
