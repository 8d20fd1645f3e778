// Shows the server's view, and sends back the move that is clicked.

import type { ActionDocument, Hex, View, ViewDocument } from "./koop";
import { draw } from "./table.js";

let language = "en";

async function fetchView(request?: RequestInit): Promise<View> {
  const response = await fetch("game", request);
  if (!response.ok) {
    alert(await response.text());
    return fetchView();
  }
  language = response.headers.get("Content-Language") ?? language;
  const document: ViewDocument = await response.json();
  return document.view;
}

let view = await fetchView();
document.body.innerHTML = draw(view, null, language);
let sending = false;

document.addEventListener("click", async ({ target, detail }) => {
  // The second click of a double click would land on a button that nobody has seen yet.
  if (sending || detail > 1) return;
  const { cell, move } = (target as Element).closest<HTMLElement>("[data-cell], [data-move]")?.dataset ?? {};
  if (move) {
    const { action } = view.legal_actions[Number(move)];
    const reply: ActionDocument = { format: 2, game: "koop", kind: "action", action };
    sending = true;
    view = await fetchView({ method: "POST", body: JSON.stringify(reply) }).finally(() => (sending = false));
  }
  document.body.innerHTML = draw(view, cell ? (JSON.parse(`[${cell}]`) as Hex) : null, language);
});
