// Takes the place of the web table's backend.js: the game runs in a worker of this page.
import * as saves from "./saves.js";
import { fetchJson } from "./words.js";

export const ALONE = true;
/** A worker may be slow to start or to think, but its connection cannot die. */
export const PATIENCE_MS = null;

const NO_WORKER = { closed: "The game could not be downloaded. Check your connection." };
const path = (id) => `/table/index.html#${id}`;
let worker;

/** Starts the worker, unless it runs already. One that has failed is started afresh. */
function listen(hear) {
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = worker.onerror = ({ data = NO_WORKER }) => {
    if (data.closed) worker = worker?.terminate();
    hear(data);
  };
}

export async function options() {
  listen(() => {}); // Python loads while the form is filled in
  const built = await fetchJson(new URL("options.json", import.meta.url));
  const games = (await saves.list().catch(() => [])).filter((it, place) => !place || !it.over);
  return { ...built, games: games.map((game) => ({ ...game, url: path(game.id) })) };
}

export async function deal(form) {
  const id = String(Math.random()).slice(2);
  const answer = await new Promise((hear) => {
    listen(hear);
    worker.postMessage({ id, form: JSON.stringify(form) });
  });
  if (answer.closed) return { error: answer.closed };
  return answer.error ? answer : { url: path(id) };
}

/** As much of a WebSocket as line.js uses. */
export function open(query) {
  const socket = { send: (text) => worker.postMessage({ text }), close: () => worker?.terminate() };
  listen((data) => {
    if (data.closed) return socket.onclose?.({ code: 4000, reason: data.closed });
    socket.readyState = WebSocket.OPEN;
    socket.onmessage({ data });
  });
  worker.postMessage({ id: location.hash.slice(1).split(".")[0], query: String(query) });
  return socket;
}
