// The games in this browser's IndexedDB. A record is what bridge.py makes, with an `id` and a `time`.
const OLD = "/cardcomic-"; // cardcomic 1 made a database for each game, named after its folder

export const oldFolder = (id) => OLD + encodeURIComponent(id);

const answer = (request) =>
  new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });

async function records(mode) {
  const opening = indexedDB.open("cardcomic");
  opening.onupgradeneeded = () => opening.result.createObjectStore("games", { keyPath: "id" });
  const database = await answer(opening);
  return database.transaction("games", mode, { durability: "strict" }).objectStore("games");
}

export const read = async (id) => answer((await records("readonly")).get(id));

/** Stores a record in place of the one whose `saved` is `before`. False if a tab got there first. */
export async function replace(record, before) {
  const store = await records("readwrite");
  if ((await answer(store.get(record.id)))?.saved !== before) return false;
  store.put({ ...record, time: Date.now() });
  return new Promise((done, failed) => {
    store.transaction.oncomplete = () => done(true);
    store.transaction.onabort = () => failed(store.transaction.error);
  });
}

/** Newest first. An old game that has not been opened yet has only its `id`. */
export async function list() {
  const found = await answer((await records("readonly")).getAll());
  const old = (await indexedDB.databases())
    .filter(({ name }) => name.startsWith(OLD))
    .map(({ name }) => ({ id: decodeURIComponent(name.slice(OLD.length)) }))
    .filter(({ id }) => !found.some((record) => record.id === id));
  return [...found.sort((one, other) => other.time - one.time), ...old];
}
