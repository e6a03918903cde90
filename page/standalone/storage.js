// The browser's storage. Every later version must read what this one writes.
//
// IndexedDB holds a summary and a record for each piece of work, under one id. A tab writes only to an id that it has
// claimed, which localStorage shows, so two tabs never overwrite each other. One that opens work which is claimed goes on
// under a new id. A claim outlives a tab that crashes, and that costs only a copy. sessionStorage tells a reloaded tab which
// work was its own.

const STORES = ["summaries", "records"];
/** So many pieces of work are kept although files hold them too. Unsaved work stays until the user gives it up. */
const MAX_SAVED = 5;
/** A browser can leave a database unopened for ever. */
const PATIENCE = 5000;

/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {string | undefined} */
let claimed;
/**
 * The work that this tab shows, which may be claimed by another.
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

/** @param {string} id */
const claimKey = (id) => `life-claim-${id}`;

/** @param {string} id */
export const isClaimed = (id) => localStorage.getItem(claimKey(id)) !== null;

/** @param {string} id */
function claim(id) {
  localStorage.setItem(claimKey(id), "");
  claimed = shown = id;
}

/** The tab is going. If it comes back, it goes on under a new id. */
export function release() {
  if (claimed) localStorage.removeItem(claimKey(claimed));
  claimed = shown = undefined;
}

/**
 * The work that this tab had, if it has been reloaded with the same link.
 * @param {string} link
 * @returns {string | undefined}
 */
export function remembered(link) {
  const own = JSON.parse(sessionStorage.getItem("life-work") ?? "{}");
  return own.link === link ? own.id : undefined;
}

/** @type {(id: string, link: string) => void} */
export const remember = (id, link) => sessionStorage.setItem("life-work", JSON.stringify({ id, link }));

export const forget = () => sessionStorage.removeItem("life-work");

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
  shown = id;
  if (record && !isClaimed(id)) claim(id);
  return record;
}

/**
 * @param {Omit<Summary, "id" | "time">} about
 * @param {Bytes} record
 * @param {string} link That of this tab.
 */
export async function write(about, record, link) {
  const id = claimed ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
  claim(id);
  remember(id, link);
  await update((summaries, records) => {
    summaries.put({ ...about, id, time: Date.now() }, id);
    records.put(record, id);
  });
}

/** @param {string} id */
export async function remove(id) {
  await update((...stores) => stores.forEach((each) => each.delete(id)));
  localStorage.removeItem(claimKey(id));
}

export async function prune() {
  for (const { id } of (await list()).filter(({ unsaved }) => !unsaved).slice(MAX_SAVED)) await remove(id);
}
