// A migration as this browser keeps it: the lists in IndexedDB, and each decision in local storage, written at once.

const DATABASE_VERSION = 1;
export const DECISIONS = "decisions 2";

async function withStore(mode, use) {
  const settled = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
  const opening = indexedDB.open("greekurl", DATABASE_VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore("migration");
  const transaction = (await settled(opening)).transaction("migration", mode);
  const request = use(transaction.objectStore("migration"));
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  return request.result;
}

export const keptMigration = () => withStore("readonly", (store) => store.get("last"));
export const keepMigration = (migration) => withStore("readwrite", (store) => store.put(migration, "last"));

// By old page. A decision has a `status`; a sure one has its `url`, and `isListed` if the new list had that.
export const keptDecisions = () => new Map(Object.entries(JSON.parse(localStorage.getItem(DECISIONS) ?? "{}")));
export const keepDecisions = (decisions) => localStorage.setItem(DECISIONS, JSON.stringify(Object.fromEntries(decisions)));

// Version 1 kept a URL or null for each row's number, under a hash of the old list. So they can be placed only beside that list.
export function migrateDecisions(urls, pages, isListed) {
  let hash = 0;
  for (const url of urls) for (let at = 0; at < url.length; at++) hash = (Math.imul(hash, 31) + url.charCodeAt(at)) | 0;
  const key = `decisions 1 ${urls.length} ${hash}`;
  const former = Object.entries(JSON.parse(localStorage.getItem(key) ?? "{}")).sort(([, a], [, b]) => Boolean(b) - Boolean(a));
  if (!former.length) return;
  const placed = former.map(([row, url]) => [pages[row], url ? { status: "sure", url, isListed: isListed(url) } : { status: "none" }]);
  keepDecisions(new Map([...placed, ...keptDecisions()]));
  localStorage.removeItem(key);
}

export function forget() {
  localStorage.removeItem(DECISIONS);
  return withStore("readwrite", (store) => store.delete("last"));
}
