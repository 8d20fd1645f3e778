// A connection that notices when it has died, comes back, and learns what became of a move.
import { open, PATIENCE_MS } from "./backend.js";

const PING_MS = 4000;
const ANSWERS = ["stored", "error", "caution", "joined"];

export class Line {
  pending = null; // the request that has had no answer yet
  #name = String(Math.random()).slice(2);
  #socket;
  #taps = 0; // the selections sent on this connection
  #tapsShown = 0; // those of them that the last picture knew of
  #deadline;

  /** `page` has `query()`, `receive(message, request)` and `lost(reason)`. */
  constructor(page) {
    this.page = page;
    this.#connect();
    setInterval(() => this.send({ ping: true }), PING_MS);
  }

  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
    return true;
  }

  /** Whether the picture is about to change, by a request or a selection that is on its way. */
  get busy() {
    return Boolean(this.pending) || this.#tapsShown < this.#taps;
  }

  select(message) {
    if (!this.send(message)) return false;
    this.#taps++;
    return true;
  }

  /** Sends what changes the table. For a move, `moves` is how many the page has seen. */
  request(message, moves) {
    if (this.send(message)) this.pending = { message, moves };
    return Boolean(this.pending);
  }

  #connect() {
    this.#socket = open(new URLSearchParams({ ...this.page.query(), page: this.#name }));
    this.#expectAnswer();
    this.#socket.onclose = ({ code, reason }) => this.#drop(code >= 4000 && reason);
    this.#socket.onopen = () => {
      // A move is never sent twice: the table may have changed since it was chosen.
      const { message, moves } = this.pending ?? {};
      if (moves !== undefined) this.send({ check: message.move, since: moves });
      else this.pending = null;
    };
    this.#socket.onmessage = ({ data }) => {
      this.#deadline = clearTimeout(this.#deadline);
      const message = JSON.parse(data);
      const request = this.pending;
      if (message.type === "table") this.#tapsShown = message.taps;
      else if (message.type === "error") this.#tapsShown = this.#taps;
      if (ANSWERS.includes(message.type)) this.pending = null;
      if (message.type !== "pong") this.page.receive(message, request);
    };
  }

  #expectAnswer() {
    if (PATIENCE_MS) this.#deadline ??= setTimeout(() => this.#drop(), PATIENCE_MS);
  }

  #drop(finalReason) {
    this.#deadline = clearTimeout(this.#deadline);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    this.#taps = this.#tapsShown = 0;
    this.page.lost(finalReason);
    if (!finalReason) setTimeout(() => this.#connect(), 1000);
  }
}
