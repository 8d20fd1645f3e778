// Shows the screen that it is sent, and reports taps on it. This page knows no rule.
import { ALONE } from "./backend.js";
import { Line } from "./line.js";
import { save } from "./save.js";
import { $, address, copy, element, language, say } from "./words.js";

const picture = $("picture");
const main = $("table");
const phone = matchMedia("(max-width: 700px)");
const here = location.pathname + location.hash;
const SETTLE_MS = 900;
const SLOW_MS = 3000;
const timers = {};
// A secret by which the server knows a latecomer who comes back on the spectators' link.
const BROWSER = "cardcomic browser";
localStorage[BROWSER] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");

let newest; // the last table received
let shown; // the table on the screen
let offline; // why there is no connection, if there is none
let deadline; // when the next move runs out of time, by this page's clock
let asking; // the request that the open question is about
let pressing = false;
let pressedEarly = false;

const line = new Line({
  query: () => ({
    lang: language,
    selection: sessionStorage.getItem(here) ?? "",
    browser: localStorage[BROWSER],
    ...(phone.matches && { narrow: "" }),
  }),
  receive(message, request) {
    if (message.type === "table") showTable(message);
    if (message.type === "stored") notify("error", "");
    if (message.type === "error") notify("error", say(message.message));
    if (message.type === "tip") notify("tip", message.sentences.map((it) => say(it)).join(" "));
    if (message.type === "caution") askFirst(message, request);
    if (message.type === "invite") invite(address(message.url));
    if (message.type === "joined") location.replace(address(message.url));
    if (request && !line.pending) settle(main, $("dock"));
    showStatus();
  },
  lost(reason) {
    offline = reason ? say("Closed") : say("Reconnecting…");
    if (reason) {
      picture.replaceChildren(element("p", { className: "sheet", role: "alert" }, say(reason)));
      for (const part of $("dock").children) part.hidden = part !== $("retry");
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      $("again").hidden = $("commands").hidden = true;
      $("players").replaceChildren();
      $("story").replaceChildren(); // it names the seat's cards
      notify("error", "");
      shown = newest; // nothing is left to draw
    }
    showStatus();
  },
});

// What the page shows

const paragraphs = (texts) => texts.map((text) => element("p", {}, text));

function later(name, milliseconds, act) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(act, milliseconds);
}

/** Shows news, a tip or an error in the bar, where it covers no control. */
function notify(id, words, lasting = false) {
  if (words) $("news").textContent = $("tip").textContent = $("error").textContent = "";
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
  picture.ariaBusy = line.busy || Boolean(document.querySelector(".settling"));
  picture.classList.toggle("waiting", line.busy);
}

function showClock() {
  const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  const words = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  $("clock").textContent = deadline && !offline ? words : "";
}

function showTable(table) {
  if (offline && !line.pending) notify("error", "");
  offline = null;
  newest = table;
  deadline = table.seconds && performance.now() + 1000 * table.seconds;
  sessionStorage.setItem(here, JSON.stringify(table.selection));
  if (table.from_start) $("story").replaceChildren();
  $("story").append(...paragraphs(table.story));
  if (table.news) notify("news", table.news);
  showClock();
  draw();
}

function draw() {
  // Replacing a card while it is pressed would swallow the click.
  if (pressing || shown === newest) return;
  const before = shown;
  shown = newest;
  const changed = (key) => JSON.stringify(before?.[key]) !== JSON.stringify(shown[key]);
  const focused = document.activeElement;
  const focusedHere = focused.closest("#picture, #dock, #players");
  const dock = $("dock").innerText;

  if (changed("svg")) picture.innerHTML = shown.svg; // the library has escaped all text in it
  picture.dataset.moves = shown.moves;
  picture.dataset.game = shown.game;
  if (changed("prompt")) $("prompt").textContent = $("now").textContent = shown.prompt;
  if (changed("rules")) $("rules-text").replaceChildren(...paragraphs(shown.rules.split("\n\n")));
  if (changed("players")) $("players").replaceChildren(...shown.players.map(playerRow));
  if (changed("review")) drawReview();
  $("meter").hidden = !shown.meter;
  $("marks").replaceChildren(...(shown.meter ?? []).map(meterMark));
  drawCommands();
  drawDock(changed);

  if (changed("svg")) notify("tip", "");
  if (changed("scene")) scrollToMove();
  if (changed("stamp") && $("caution").open && asking.moves !== undefined) overtaken($("caution"));
  if (!shown.write && $("writing").open) overtaken($("writing"));
  if (!shown.write) $("text").value = "";
  if (before && (changed("stamp") || changed("scene"))) settle(picture);
  if (before && dock !== $("dock").innerText) settle(main, $("dock"));
  if (focusedHere && (focused === picture || !focused.checkVisibility())) refocus(focused);
  if (!shown.comic) return; // a rematch leaves the last comic open for whoever is reading it
  $("save").onclick = saver(shown.comic.round);
  if (changed("comic")) $("strip").innerHTML = shown.comic.svg;
  const occupied = focused.matches("input") || document.querySelector("dialog[open]");
  if (before && shown.comic.round > (before.comic?.round ?? 0) && !occupied) showComic();
}

/** Scrolls to the top, or as far from it as it takes to show the first choice and a bit more. */
function scrollToMove() {
  scrollTo(0, 0);
  const box = picture.querySelector("[role=button]")?.getBoundingClientRect();
  const covered = box ? box.bottom - (innerHeight - $("dock").offsetHeight) : 0;
  if (covered > 0) scrollTo(0, covered + box.height);
}

function drawCommands() {
  $("again").hidden = !shown.comic;
  $("commands").hidden = shown.name === null;
  $("invite").hidden = $("leave").hidden = ALONE;
  $("stop").textContent = shown.cooperative ? say("Finish the game") : say("Stop the game");
  $("stop").hidden = shown.name === null || shown.over;
  $("finish").hidden = $("stop").hidden || !shown.cooperative || !shown.comic;
  $("last-game").hidden = !shown.last_game;
  $("last-result").textContent = shown.last_game;
}

function drawDock(changed) {
  const { away, proposal, cannot_join, offers, write, name } = shown;
  const values = { name: proposal?.agreed[0], mover: proposal?.mover };
  const asked = {
    undo: say("{name} wants to take back the last move by {mover}.", values),
    stop: say("{name} wants to stop the game.", values),
    rematch: say("{name} wants to play again.", values),
  };
  const names = new Intl.ListFormat(language).format(proposal?.awaited ?? []);
  const notices = [
    away && say("You are marked as away."),
    proposal && `${asked[proposal.kind]} ${say("Waiting for {names}.", { names })}`,
    cannot_join && `${say("You can watch, but not join.")} ${cannot_join}`,
  ];
  const notice = notices.filter(Boolean).join(" ");
  if ($("notice").textContent !== notice) $("notice").textContent = notice;
  if (changed("offers") || changed("proposal")) {
    const agreed = proposal && name !== null && !offers.length;
    const buttons = agreed ? [["no", say("Never mind")]] : offers;
    $("offers").replaceChildren(...buttons.map(offerButton));
  }
  if (changed("players") || changed("awaited") || changed("proposal")) {
    const stuck = proposal || !shown.awaited;
    const missed = shown.players.filter((it) => stuck && it.missed && it.offers.length);
    $("missing").replaceChildren(...missed.map(missingRow));
  }
  $("write").hidden = !write;
  $("write").textContent = write ? say("Write your own ending ({left} left)", write) : "";
  $("join").hidden = name !== null || Boolean(cannot_join);
}

function drawReview() {
  const { begun, notes } = shown.review ?? {};
  const heading = element("h2", {}, say("Your costliest moves"));
  $("review").hidden = !shown.review;
  $("ask-review").hidden = begun;
  if (!begun) $("notes").replaceChildren();
  else if (!notes) $("notes").textContent = say("The planner is going through your moves…");
  else if (!notes.length) $("notes").textContent = say("The planner found no better move.");
  else $("notes").replaceChildren(heading, ...paragraphs(notes));
}

function meterMark([words, reached]) {
  return element("li", { ariaCurrent: reached }, say(words));
}

function offerButton([token, words]) {
  const onclick = () => (token === "rematch" ? request({ rematch: true }) : command(token));
  const className = token === "no" ? "" : "primary";
  return element("button", { id: `offer-${token}`, className, onclick }, words);
}

function playerRow({ seat, name, presence, host, offers }) {
  const words = {
    online: say("here"),
    idle: say("keeps the table waiting"),
    offline: say("offline"),
    away: say("set aside"),
    bot: say("a bot"),
    "stand-in": say("away; a bot plays"),
    aside: say("Set aside"),
    kick: say("Remove"),
  };
  const buttons = offers.map((by) => {
    const onclick = () => request({ without: seat, by, ask: true });
    return element("button", { onclick }, by === "bot" ? say("Let a bot play") : words[by]);
  });
  const state = host && !ALONE ? `${words[presence]} · ${say("host")}` : words[presence];
  const row = element("div", { className: "player" });
  row.append(element("b", {}, name), element("span", {}, state));
  if (offers.length && !ALONE) row.append(element("div", { className: "remedies" }, ...buttons));
  row.dataset.presence = presence;
  return row;
}

const missingRow = (it) => playerRow({ ...it, offers: it.offers.filter((by) => by !== "kick") });

/** Focuses the control that took the place of `old`, or else the first. */
function refocus(old) {
  const hooks = ({ dataset }) => [dataset.slot, dataset.rotation, dataset.token].join();
  const controls = [...picture.querySelectorAll("[role=button]")];
  const next = controls.find((control) => hooks(control) === hooks(old)) ?? controls[0] ?? picture;
  next.focus({ preventScroll: true });
}

// Dialogs

function open(dialog) {
  dialog.showModal();
  settle(dialog);
}

function close(dialog) {
  dialog.close();
  settle(main, $("dock"));
}

function overtaken(dialog) {
  close(dialog);
  notify("error", say("The game moved on before you had answered, so nothing was played."));
}

function askFirst(question, asked) {
  asking = asked;
  const title = element("p", {}, element("b", {}, say(question.title, question)));
  $("warnings").replaceChildren(title, ...paragraphs(question.warnings));
  // If more is at stake by then, the server asks again.
  $("confirm").onclick = () => request({ ...asked.message, confirmed: question }, asked.moves);
  open($("caution"));
}

function showComic() {
  $("unsaved").textContent = "";
  open($("comic"));
}

const saver = (round) => () =>
  save($("strip").firstElementChild, `comic-${round}.png`).then(
    () => ($("unsaved").textContent = ""),
    () => ($("unsaved").textContent = say("The picture could not be saved. Try it again.")),
  );

function invite(url) {
  $("link").value = url;
  $("copy").textContent = say("Copy");
  open($("invitation"));
}

// What the player does

/** A tap that was aimed before the page changed must not hit what has come in its place. */
function settle(...parts) {
  for (const part of parts) {
    part.classList.add("settling");
    later(`settle ${part.id}`, SETTLE_MS, () => {
      part.classList.remove("settling");
      showStatus();
    });
  }
  showStatus();
}

const isEarly = ({ target }) => Boolean(target.closest(".settling"));
const unsent = () => notify("error", say("There is no connection, so that was not sent."));
const tell = (message) => line.send(message) || unsent();
const asMove = (text) => ({ move: text, turn: shown.turn, stamp: shown.stamp, ask: true });
const move = (token) => request(asMove(token), shown.moves);
const command = (text) => request(asMove(text));

function request(message, moves) {
  if (line.busy) return;
  if (!line.request(message, moves)) return unsent();
  notify("news", "");
  showStatus();
  later("slow", SLOW_MS, () => {
    if (line.pending) notify("error", say("No answer yet. Your move may not be stored."), true);
  });
}

function tap({ target, detail }) {
  const { token, rotation, slot } = target.closest("[role=button]")?.dataset ?? {};
  const { cell } = target.closest("[data-cell]")?.dataset ?? {};
  const select = (message) => (line.select(message) ? showStatus() : unsent());
  if (token) move(token);
  else if (detail > 1) return; // a double click would take its own selection back
  else if (rotation) select({ rotation: Number(rotation) });
  else if (slot) select({ slot: slot === "key" ? slot : Number(slot) });
  else if (cell) tell({ cell: cell.split(",").map(Number) });
}

function guard(event) {
  if (!isEarly(event) && !(pressedEarly && event.detail > 0)) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", guard, true);
picture.onclick = tap;
picture.onkeydown = (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  if (!event.repeat && !isEarly(event)) tap(event);
};
onpointerdown = (event) => {
  pressing = event.button === 0;
  pressedEarly = isEarly(event);
};
onpointerup = onpointercancel = onblur = () =>
  setTimeout(() => {
    pressing = false;
    draw();
  });
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("submit", () => settle(main, $("dock")));
  dialog.onclose = () => document.activeElement.closest("main, header") || refocus(picture);
}
$("help").onclick = () => open($("rules"));
$("again").onclick = showComic;
$("stop").onclick = $("finish").onclick = () => command("stop");
$("undo").onclick = () => command("undo");
$("leave").onclick = () => command("leave");
$("invite").onclick = () => tell({ invite: true });
$("copy").onclick = () => copy($("link")) && ($("copy").textContent = say("Copied"));
$("ask-review").onclick = () => tell({ review: true });
$("retry").onclick = () => location.reload();
$("write").onclick = () => {
  $("setup").textContent = shown.write.setup;
  $("spent").replaceChildren(...shown.write.cards.map(([id, words]) => new Option(words, id)));
  open($("writing"));
};
$("unwrite").onclick = () => close($("writing"));
$("writing").onsubmit = () => move(`write ${$("spent").value} ${$("text").value.trim()}`);
$("join").onsubmit = (event) => {
  event.preventDefault();
  request({ join: $("join").player.value, ask: true });
};
phone.onchange = () => line.send({ narrow: phone.matches });
setInterval(showClock, 250);
showStatus();
