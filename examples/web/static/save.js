// Saves a picture as a PNG file. The browser draws it, with the fonts that the player sees.
async function dataUrl(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((done) => (reader.onloadend = done));
  return reader.result;
}

export async function save(svg, name) {
  const copy = svg.cloneNode(true);
  // An SVG that is drawn as an image may fetch nothing, so its cards' images go inside it.
  for (const { href } of copy.querySelectorAll("image")) {
    const response = await fetch(href.baseVal);
    if (!response.ok) throw new Error(`${href.baseVal}: ${response.status}`);
    href.baseVal = await dataUrl(await response.blob());
  }
  const image = new Image();
  const text = new XMLSerializer().serializeToString(copy);
  image.src = await dataUrl(new Blob([text], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: name }).click();
}
