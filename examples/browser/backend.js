// Takes the place of the web table's backend.js: the game runs in a worker of this page.
import { address, root } from "./words.js";

const LAST = `cardcomic ${root}`;
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

export async function options() {
  const built = await (await fetch(new URL("options.json", import.meta.url))).json();
  return { ...built, alone: true, resume: localStorage.getItem(LAST) };
}

export async function deal(form) {
  const game = String(Math.random()).slice(2);
  worker.postMessage({ game, form: JSON.stringify(form) });
  const { data } = await new Promise((answer) => (worker.onmessage = answer));
  const { key, error } = data.closed ? { error: data.closed } : JSON.parse(data);
  if (error) return { error };
  const url = `/table/index.html#${game}.${key}`;
  localStorage.setItem(LAST, address(url));
  return { url };
}

/** As much of a WebSocket as line.js uses. */
export function open(query) {
  const [game, key = ""] = location.hash.slice(1).split(".");
  const socket = { send: (text) => worker.postMessage({ text }), close: () => worker.terminate() };
  worker.postMessage({ game, key, query: String(query) });
  worker.onmessage = ({ data }) => {
    if (data.closed) return socket.onclose({ code: 4000, reason: data.closed });
    socket.readyState = WebSocket.OPEN;
    socket.onmessage({ data });
  };
  return socket;
}

/** A worker may be slow to start or to think, but its connection cannot die. */
export const PATIENCE_MS = null;
