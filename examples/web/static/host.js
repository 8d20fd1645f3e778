// The host's list of links.
import { $, address, copy, fetchJson, say } from "./words.js";

async function load(path = "", method = "GET") {
  const links = await fetchJson(`${location.pathname}/links${path}`, { method }).catch(() => null);
  if (links) $("links").replaceChildren(...links.map(row));
  $("error").textContent = links ? "" : say("The server does not answer.");
  $("retry").hidden = Boolean(links);
  if (!links) $("retry").scrollIntoView();
}

function row({ name, url }) {
  const item = $("link").content.cloneNode(true);
  const [title, field, copier, open, withdraw] = item.querySelectorAll("b, input, button, a");
  title.textContent = field.ariaLabel = name ?? say("Spectators");
  copier.textContent = say("Copy");
  open.textContent = name ? say("Sit down") : say("Watch");
  open.href = field.value = address(url);
  copier.onclick = () => {
    for (const other of $("links").querySelectorAll(".row button")) other.textContent = say("Copy");
    if (copy(field)) copier.textContent = say("Copied");
  };
  withdraw.textContent = say("Replace this link");
  withdraw.onclick = () => {
    const question = say("The old link stops working, also for whoever has it open. Replace it?");
    if (confirm(question)) load(url.replace("/table", ""), "DELETE");
  };
  return item;
}

$("retry").onclick = () => load();
await load();
