// How the pages reach the game. examples/browser replaces this file, and no other.
import { fetchJson, root } from "./words.js";

/** Whether one person plays, against bots. */
export const ALONE = false;

export const options = () => fetchJson(new URL("options", root));

export async function deal(form) {
  const response = await fetch(new URL("games", root), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(form),
    signal: AbortSignal.timeout(15_000),
  });
  return response.json();
}

export const open = (query) =>
  new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}?${query}`);

/** After so long without an answer, a connection counts as dead. */
export const PATIENCE_MS = 8000;
