// Shows the screen that it is sent, and reports taps on it. This page knows no rule.
import { Line } from "./line.js";
import { save } from "./save.js";
import { $, address, language, say } from "./words.js";

const picture = $("picture");
const phone = matchMedia("(max-width: 700px)");
const here = location.pathname + location.hash;
const DOUBLE_TAP_MS = 400;
const SLOW_MS = 3000;
const timers = {};

let newest; // the last table received
let shown; // the table on the screen
let offline; // why there is no connection, if there is none
let pressing = false;
let settling = false;

const line = new Line({
  query: () => ({
    lang: language,
    selection: sessionStorage.getItem(here) ?? "",
    ...(phone.matches && { narrow: "" }),
  }),
  receive(message, request) {
    if (message.type === "table") showTable(message);
    else notify("error", message.type === "error" ? say(message.message) : "");
    if (message.type === "caution") askFirst(message.warnings, request);
    if (message.type === "joined") location.assign(address(message.url));
    showStatus();
  },
  lost(reason) {
    if (reason && !newest) picture.replaceChildren(); // it is no longer loading
    offline = reason ? say(reason) : say("Reconnecting…");
    showStatus();
  },
});

// What the page shows

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const paragraphs = (texts) => texts.map((text) => element("p", text));

function later(name, milliseconds, act) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(act, milliseconds);
}

function notify(id, words, lasting = false) {
  $(id).textContent = words;
  later(id, 8000, () => lasting || $(id).replaceChildren());
}

function status() {
  if (offline) return ["offline", offline];
  if (!newest) return ["loading", say("Loading…")];
  if (line.pending) return ["sending", say("Sending…")];
  if (newest.over) return ["over", say("Game over")];
  if (newest.awaited) return ["awaited", say("Your move")];
  return ["waiting", newest.name === null ? say("Watching") : say("Waiting")];
}

function showStatus() {
  const [state, words] = status();
  document.body.dataset.state = state;
  if ($("status").textContent !== words) $("status").textContent = words;
  document.title = [words, newest?.name, "cardcomic"].filter(Boolean).join(" · ");
  picture.ariaBusy = Boolean(line.pending) || settling;
}

function showTable(table) {
  if (offline && !line.pending) notify("error", "");
  offline = null;
  newest = table;
  if (table.relieved_bot) notify("notice", say("A bot stood in for you while you were offline."));
  sessionStorage.setItem(here, JSON.stringify(table.selection));
  if (table.since === 0) $("story").replaceChildren();
  $("story").append(...paragraphs(table.story));
  draw();
}

function draw() {
  // Replacing a card while it is pressed would swallow the click.
  if (pressing || shown === newest) return;
  const before = shown;
  shown = newest;
  const changed = (key) => JSON.stringify(before?.[key]) !== JSON.stringify(shown[key]);
  const focused = document.activeElement;
  const focusedHere = focused.closest("#picture, #dock, #players, #rematch");
  const seated = shown.name !== null;

  if (changed("svg")) picture.innerHTML = shown.svg; // the library has escaped all text in it
  picture.dataset.moves = shown.moves;
  picture.dataset.game = shown.game;
  if (changed("prompt")) $("prompt").textContent = $("now").textContent = shown.prompt;
  if (changed("rules")) $("rules-text").replaceChildren(...paragraphs(shown.rules.split("\n\n")));
  if (changed("players")) {
    const missing = shown.players.filter((it) => !shown.awaited && it.awaited && it.offers.length);
    $("players").replaceChildren(...shown.players.map(playerRow));
    $("missing").replaceChildren(...missing.map(playerRow));
  }
  $("stop").textContent = shown.cooperative ? say("Finish the game") : say("Stop the game");
  $("stop").hidden = !seated || shown.over;
  $("finish").hidden = $("stop").hidden || !shown.cooperative || !shown.comic;
  $("meter").hidden = !shown.meter;
  $("marks").replaceChildren(...(shown.meter ?? []).map(meterMark));
  $("rematch").hidden = !seated || !shown.over;
  $("back").hidden = !shown.away || shown.over;
  $("join").hidden = !shown.joinable;
  $("again").hidden = !shown.comic;

  if (changed("turn")) $("caution").close();
  if (changed("svg")) notify("tip", "");
  if (before && changed("scene")) scrollTo(0, 0);
  if (focusedHere && (focused === picture || !focused.checkVisibility())) refocus(focused);
  if (!shown.comic) return; // a rematch leaves the last comic open for whoever is reading it
  $("save").onclick = saver(shown.comic.round);
  if (changed("comic")) $("strip").innerHTML = shown.comic.svg;
  if (before && before.comic?.round !== shown.comic.round) $("comic").showModal();
}

const saver = (round) => () => save($("strip").firstElementChild, `comic-${round}.png`);

function meterMark([words, reached]) {
  return Object.assign(element("li", say(words)), { ariaCurrent: reached });
}

function playerRow({ seat, name, presence, offers, note }) {
  const words = {
    online: say("here"),
    offline: say("offline"),
    away: say("set aside"),
    bot: say("a bot"),
    "stand-in": say("offline; a bot plays"),
  };
  const row = element("div", element("b", name), element("span", words[presence]));
  const buttons = offers.map((by) => {
    const button = element("button", by === "bot" ? say("Let a bot play") : say("Set aside"));
    button.onclick = () => request({ without: seat, by });
    return button;
  });
  if (offers.length) row.appendChild(element("div", ...buttons)).className = "row";
  if (note) row.appendChild(element("p", note)).className = "note";
  row.className = "player";
  row.dataset.presence = presence;
  return row;
}

/** Focuses the control that took the place of `old`, or else the first. */
function refocus(old) {
  const hooks = ({ dataset }) => [dataset.slot, dataset.rotation, dataset.token].join();
  const controls = [...picture.querySelectorAll("[role=button]")];
  const next = controls.find((control) => hooks(control) === hooks(old)) ?? controls[0] ?? picture;
  next.focus({ preventScroll: true });
}

// What the player does

const unsent = () => notify("error", say("There is no connection, so that was not sent."));
const move = (token) => request({ move: token, turn: shown.turn, ask: true });

function request(message) {
  // The answer can beat the second of two quick taps, which would then hit a new picture.
  if (line.pending || settling) return;
  if (!line.request(message, shown.moves)) return unsent();
  settling = true;
  showStatus();
  later("settle", DOUBLE_TAP_MS, () => {
    settling = false;
    showStatus();
  });
  later("slow", SLOW_MS, () => {
    if (line.pending) notify("error", say("No answer yet. Your move may not be stored."), true);
  });
}

function askFirst(warnings, message) {
  $("warnings").replaceChildren(...paragraphs(warnings));
  $("confirm").onclick = () => request({ ...message, ask: false });
  $("caution").showModal();
}

function cellHelp() {
  if (!picture.querySelector("[data-slot]")) return shown.prompt;
  if (shown.selection.selected === null) return say("Choose a card first, then a cell.");
  return say("It cannot go there like this. Turn it, or choose another card.");
}

function tap({ target }) {
  const { token, rotation, slot } = target.closest("[role=button]")?.dataset ?? {};
  const select = (message) => line.send(message) || unsent();
  if (token) move(token);
  else if (rotation) select({ rotation: Number(rotation) });
  else if (slot) select({ slot: slot === "key" ? slot : Number(slot) });
  else if (target.closest("[data-cell]")) notify("tip", cellHelp());
}

picture.onclick = (event) => event.detail > 1 || tap(event); // a double click counts once
picture.onkeydown = (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  if (!event.repeat) tap(event);
};
onpointerdown = ({ button }) => (pressing = button === 0);
onpointerup = onpointercancel = onblur = () =>
  setTimeout(() => {
    pressing = false;
    draw();
  });
for (const dialog of document.querySelectorAll("dialog")) {
  // The second half of a double tap must not answer what the first half brought up.
  dialog.onsubmit = () => !settling || Boolean(line.pending);
  dialog.onclose = () => document.activeElement.closest("main, header") || refocus(picture);
}
$("help").onclick = () => $("rules").showModal();
$("again").onclick = () => $("comic").showModal();
$("stop").onclick = $("finish").onclick = () => move("stop");
$("back").onclick = () => move("back");
$("rematch").onclick = () => request({ rematch: true });
$("join").onsubmit = (event) => {
  event.preventDefault();
  request({ join: $("join").player.value, ask: true });
};
phone.onchange = () => line.send({ narrow: phone.matches });
showStatus();
