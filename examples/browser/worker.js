// Runs bridge.py in Pyodide, and stores each table before it is shown.
import * as saves from "./saves.js";

const NO_DOWNLOAD = "The game could not be downloaded. Check your connection.";
const NO_STORAGE = "This browser could not load or store the game.";

function quit(reason, error) {
  if (error) console.error(error);
  postMessage({ closed: reason });
  close();
}

// Pyodide waits for ever if its WebAssembly fails to arrive, or comes with another type.
const plainFetch = fetch;
self.fetch = async (url) => {
  try {
    const response = await plainFetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    const type = String(url).endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(await response.arrayBuffer(), { headers: { "Content-Type": type } });
  } catch (error) {
    quit(NO_DOWNLOAD, error);
    throw error;
  }
};

async function start() {
  const indexURL = new URL(".", import.meta.url).href;
  const { loadPyodide } = await import("./pyodide.js");
  const { default: createPyodideModule } = await import("./pyodide.asm.js");
  const pyodide = await loadPyodide({ indexURL, createPyodideModule });
  for (const name of await (await fetch(`${indexURL}archives.json`)).json()) {
    pyodide.unpackArchive(await (await fetch(indexURL + name)).arrayBuffer(), "zip");
  }
  return { FS: pyodide.FS, bridge: pyodide.pyimport("examples.browser.bridge") };
}

const starting = start().catch((error) => quit(NO_DOWNLOAD, error));
let inbox;
const messages = new ReadableStream({ start: (controller) => (inbox = controller) }).getReader();
const receive = async () => (await messages.read()).value;

async function deal({ id, form }) {
  const { record, ...refusal } = JSON.parse((await starting).bridge.deal(form));
  if (record) await saves.replace({ ...record, id }, undefined);
  postMessage(refusal);
}

/** The old database is only read, so it stays as it was. */
async function oldGame(id) {
  const { FS, bridge } = await starting;
  const folder = saves.oldFolder(id);
  FS.mkdir(folder);
  FS.mount(FS.filesystems.IDBFS, {}, folder);
  await new Promise((done, failed) => FS.syncfs(true, (error) => (error ? failed(error) : done())));
  return bridge.from_database(`${folder}/game.sqlite`);
}

async function play({ id, query }) {
  if (!(await saves.list()).some((it) => it.id === id)) return quit("This link leads to no table.");
  const { bridge } = await starting; // this is slow, so the record is read after it
  let stored = (await saves.read(id))?.saved;

  // A tab writes only what it has changed, and never over what another tab has written.
  async function show(message, record) {
    if (record.saved !== stored && !(await saves.replace({ ...record, id }, stored))) {
      return quit("This game has gone on in another tab.");
    }
    stored = record.saved;
    postMessage(message);
  }

  let posted = Promise.resolve();
  const post = (message, record) => (posted = posted.then(() => show(message, JSON.parse(record))));
  await bridge.play(stored ?? (await oldGame(id)), query, receive, post);
}

onmessage = ({ data }) => {
  if (data.text) inbox.enqueue(data.text);
  else (data.form ? deal : play)(data).catch((error) => quit(NO_STORAGE, error));
};
