// Shows the server's picture and reports taps on it. This page knows no game.
const $ = (id) => document.getElementById(id);
const picture = $("picture");
const phone = matchMedia("(max-width: 700px)");
const DOUBLE_TAP_MS = 400;

let socket;
let newest; // the last table received
let shown; // the table on the screen
let pressing = false;
let unanswered = false;
let settling = false;
let errorTimer;

function connect() {
  const address = location.origin.replace("http", "ws") + location.pathname;
  socket = new WebSocket(address + (phone.matches ? "?narrow" : ""));
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code, reason }) => {
    const final = code >= 4000;
    showStatus("offline", final ? reason : "Reconnecting…");
    // A move in flight is not sent again: the next picture shows whether it was stored.
    unanswered = false;
    showBusy();
    if (!final) setTimeout(connect, 1000);
  };
}

function send(message) {
  const open = socket.readyState === WebSocket.OPEN;
  if (open) socket.send(JSON.stringify(message));
  else showError("There is no connection, so that was not sent.");
  return open;
}

function receive(message) {
  if (message.type === "table") {
    newest = message;
    tell(message);
    draw();
  } else {
    unanswered = false;
    showError(message.type === "error" ? message.message : "");
    showBusy();
  }
}

function tell({ since, story, awaited, over, name }) {
  if (since === 0) $("story").replaceChildren();
  for (const line of story) {
    $("story").appendChild(document.createElement("p")).textContent = line;
    $("latest").textContent = line;
  }
  $("ending").hidden = over || name === null;
  if (over) showStatus("over", "Game over");
  else if (awaited) showStatus("awaited", "Your move");
  else showStatus("waiting", name === null ? "Watching" : "Waiting");
}

function draw() {
  // Replacing a card while it is pressed would swallow the click.
  if (pressing || shown === newest) return;
  const focused = picture.contains(document.activeElement) && { ...document.activeElement.dataset };
  if (newest.over && !shown?.over) scrollTo(0, 0);
  shown = newest;
  picture.innerHTML = shown.svg; // the library has escaped every name and card in it
  picture.dataset.moves = shown.moves;
  if (focused) {
    const buttons = [...picture.querySelectorAll("[role=button]")];
    const same = (button) => JSON.stringify({ ...button.dataset }) === JSON.stringify(focused);
    buttons.find(same)?.focus({ preventScroll: true });
  }
}

function showStatus(state, words) {
  document.body.dataset.state = state;
  $("status").textContent = words;
  document.title = [words, newest?.name, "cardcomic"].filter(Boolean).join(" · ");
}

function showError(words) {
  $("error").textContent = words;
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => ($("error").textContent = ""), 6000);
}

function showBusy() {
  picture.ariaBusy = unanswered || settling;
}

function move(token) {
  // The answer can beat the second of two quick taps, which would then hit a new picture.
  if (unanswered || settling || !send({ move: token, turn: shown.turn })) return;
  unanswered = settling = true;
  showBusy();
  setTimeout(() => {
    settling = false;
    showBusy();
  }, DOUBLE_TAP_MS);
}

function tap({ target }) {
  const { token, rotation, slot } = target.closest("[role=button]")?.dataset ?? {};
  if (token) move(token);
  else if (rotation) send({ rotation: Number(rotation) });
  else if (slot) send({ slot: slot === "key" ? slot : Number(slot) });
}

picture.onclick = (event) => event.detail > 1 || tap(event); // a double click counts once
picture.onkeydown = (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  if (!event.repeat) tap(event);
};
picture.onpointerdown = ({ button }) => (pressing = button === 0);
onpointerup = onpointercancel = onblur = () =>
  setTimeout(() => {
    pressing = false;
    draw();
  });
$("stop").onclick = () => move("stop");
phone.onchange = () => send({ narrow: phone.matches });
showBusy();
connect();
