// Runs bridge.py in Pyodide. Each game's database is a folder that IndexedDB keeps.
const file = (name) => fetch(new URL(name, import.meta.url));

const starting = (async () => {
  const pyodide = await (await import("./pyodide.mjs")).loadPyodide();
  for (const name of await (await file("archives.json")).json()) {
    pyodide.unpackArchive(await (await file(name)).arrayBuffer(), "zip");
  }
  return [pyodide.FS, pyodide.pyimport("examples.browser.bridge")];
})();

let inbox;
const messages = new ReadableStream({ start: (controller) => (inbox = controller) }).getReader();
const receive = async () => (await messages.read()).value;

function fail(error) {
  console.error(error);
  postMessage({ closed: "This browser could not load or store the game." });
}

async function run({ game, form, key, query }) {
  const [FS, bridge] = await starting;
  const sync = (loading) =>
    new Promise((done, failed) => FS.syncfs(loading, (error) => (error ? failed(error) : done())));
  const folder = `/cardcomic-${encodeURIComponent(game)}`;
  FS.mkdir(folder);
  FS.mount(FS.filesystems.IDBFS, {}, folder);
  await sync(true);
  // As on the server, nothing is shown before it is stored.
  let posted = Promise.resolve();
  const post = (text) =>
    (posted = posted.then(() => sync(false)).then(() => postMessage(text), fail));
  if (form) return post(bridge.deal(folder, form));
  await bridge.play(folder, key, query, receive, post);
  postMessage({ closed: "This link leads to no table." });
}

onmessage = ({ data }) => (data.text ? inbox.enqueue(data.text) : run(data).catch(fail));
