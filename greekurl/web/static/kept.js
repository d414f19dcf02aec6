// A migration as this browser keeps it. Each decision is written at once, under a mark of the old list that it is about.

const VERSION = 1;

async function withStore(mode, use) {
  const settled = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
  const opening = indexedDB.open("greekurl", VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore("migration");
  const transaction = (await settled(opening)).transaction("migration", mode);
  const request = use(transaction.objectStore("migration"));
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  return request.result;
}

export const keptMigration = () => withStore("readonly", (store) => store.get("last"));
export const keepMigration = (migration) => withStore("readwrite", (store) => store.put(migration, "last"));

export function markOf(urls) {
  let hash = 0;
  for (const url of urls) for (let at = 0; at < url.length; at++) hash = (Math.imul(hash, 31) + url.charCodeAt(at)) | 0;
  return `decisions ${VERSION} ${urls.length} ${hash}`;
}

// By the old URL's row: the chosen URL, or null for no redirect.
export const keptDecisions = (mark) => JSON.parse(localStorage.getItem(mark) ?? "{}");
export const keepDecisions = (mark, decisions) => localStorage.setItem(mark, JSON.stringify(decisions));

export function forget(mark) {
  localStorage.removeItem(mark);
  return withStore("readwrite", (store) => store.delete("last"));
}
