// The host's list of links.
const links = await (await fetch(`${location.pathname}/links`)).json();

for (const { name, url } of links) {
  const item = document.getElementById("link").content.cloneNode(true);
  const [title, address, copy, open] = item.querySelectorAll("b, input, button, a");
  title.textContent = name ?? "Spectators";
  open.textContent = name ? "Sit down" : "Watch";
  open.href = address.value = location.origin + url;
  copy.onclick = () => {
    // navigator.clipboard needs HTTPS, which a home network lacks.
    address.select();
    if (document.execCommand("copy")) copy.textContent = "Copied";
  };
  document.getElementById("links").append(item);
}
