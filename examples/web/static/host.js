// The host's list of links.
import { $, address, say } from "./words.js";

const links = await (await fetch(`${location.pathname}/links`)).json();

for (const { name, url } of links) {
  const item = $("link").content.cloneNode(true);
  const [title, field, copy, open] = item.querySelectorAll("b, input, button, a");
  title.textContent = field.ariaLabel = name ?? say("Spectators");
  copy.textContent = say("Copy");
  open.textContent = name ? say("Sit down") : say("Watch");
  open.href = field.value = address(url);
  copy.onclick = () => {
    for (const button of $("links").querySelectorAll("button")) button.textContent = say("Copy");
    // navigator.clipboard needs HTTPS, which a home network lacks.
    field.select();
    if (document.execCommand("copy")) copy.textContent = say("Copied");
  };
  $("links").append(item);
}
