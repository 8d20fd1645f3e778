// A connection that notices when it has died, comes back, and learns what became of a move.
import { open, PATIENCE_MS } from "./backend.js";

const PING_MS = 4000;

export class Line {
  pending = null; // the request that has had no answer yet
  #name = String(Math.random()).slice(2);
  #socket;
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

  /** Sends what changes the game. `moves` is how many the page has seen. */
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
      if (message?.move) this.send({ check: message.move, since: moves });
      else this.pending = null;
    };
    this.#socket.onmessage = ({ data }) => {
      this.#deadline = clearTimeout(this.#deadline);
      const message = JSON.parse(data);
      const request = this.pending?.message;
      if (message.type === "pong") return;
      if (message.type !== "table") this.pending = null;
      this.page.receive(message, request);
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
    this.page.lost(finalReason);
    if (!finalReason) setTimeout(() => this.#connect(), 1000);
  }
}
