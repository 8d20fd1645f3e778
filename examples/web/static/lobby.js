// The form for a new game. Its seats and house rules are the ones that the library allows.
import * as backend from "./backend.js";
import { $, address, language, say, speak, translate } from "./words.js";

const form = document.querySelector("form");
const options = await backend.options();
const allowed = () => options.seats[form.querySelector("[name=game]:checked").id];
const names = () => [...$("seats").querySelectorAll("label:not([hidden]) input")];
const plain = (value) => String(value).replaceAll("_", " ");

function addField(parent, control, ...label) {
  const field = Object.assign(document.createElement("label"), { className: "field" });
  const words = field.appendChild(document.createElement("span"));
  words.append(...label);
  words.id = `label-${label.join("").replaceAll(" ", "-")}`;
  control.setAttribute("aria-labelledby", words.id); // the label also holds a list's options
  field.append(control);
  parent.append(translate(field));
}

// Seats are hidden, not removed, so that trying another game forgets no name.
function showSeats(count) {
  const seats = $("seats").children;
  while (seats.length < count) {
    const input = document.createElement("input");
    Object.assign(input, { placeholder: "Bot", autocomplete: "off", enterKeyHint: "next" });
    input.disabled = Boolean(options.alone && seats.length);
    addField($("seats"), input, "Seat", " ", seats.length + 1);
  }
  [...seats].forEach((seat, index) => (seat.hidden = index >= count));
  showJudges(count);
  $("more").disabled = !allowed().includes(count + 1);
  $("fewer").disabled = !allowed().includes(count - 1);
}

// The library counts seats from 0, and the form from 1.
function showJudges(count) {
  const judges = $("couple-rules").elements.first_player;
  const chosen = judges.selectedIndex;
  judges.replaceChildren();
  for (let seat = 0; seat < count; seat++) {
    judges.appendChild(new Option("Seat", seat, false, seat === chosen)).append(" ", seat + 1);
  }
  translate(judges);
}

function showGame() {
  showSeats(allowed()[1] ?? allowed()[0]);
  $("resize").hidden = allowed().length === 1;
  for (const game in options.rules) {
    $(`${game}-rules`).hidden = $(`${game}-rules`).disabled = game !== form.game.value;
  }
}

function addRule(game, { name, usual, choices, min, max }) {
  if (name === "first_player") choices = []; // they follow the seats
  const control = document.createElement(choices ? "select" : "input");
  for (const choice of choices ?? []) control.add(new Option(plain(choice), JSON.stringify(choice)));
  if (!choices) Object.assign(control, { type: "number", min, max, required: usual !== null });
  Object.assign(control, { name, value: usual === null ? "" : JSON.stringify(usual) });
  addField($(`${game}-rules`), control, plain(name));
}

function showNotes() {
  $("english-cards").hidden = language === "en";
  $("alone").hidden = !options.alone;
}

async function deal() {
  const typed = names().map((input) => input.value.trim());
  const twice = typed.find((name, seat) => name && typed.indexOf(name) < seat);
  if (!typed.some(Boolean)) return { error: say("Type at least one name.") };
  if (twice) return { error: say("Two players are called '{name}'.", twice) };
  const rules = {};
  for (const { name, type, value } of $(`${form.game.value}-rules`).elements) {
    if (value) rules[name] = type === "number" ? Number(value) : JSON.parse(value);
  }
  const game = form.game.value;
  return backend.deal({ game, names: typed, rounds: null, rules, locale: language });
}

form.onsubmit = async (event) => {
  event.preventDefault();
  $("deal").disabled = true;
  $("loading").hidden = !options.alone;
  const { url, error } = await deal().catch(() => ({ error: say("The server does not answer.") }));
  $("loading").hidden = true;
  $("error").textContent = error ?? "";
  if (url) location.assign(address(url));
  else $("deal").disabled = false;
};
$("seats").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const fields = names().filter((input) => !input.disabled);
  (fields[fields.indexOf(event.target) + 1] ?? $("deal")).focus();
};
// The browser cannot point at a bad number while the house rules are folded away.
form.addEventListener("invalid", () => (form.querySelector("details").open = true), true);
$("games").onchange = showGame;
$("more").onclick = () => showSeats(names().length + 1);
$("fewer").onclick = () => showSeats(names().length - 1);
$("language").onchange = () => speak($("language").value).then(showNotes);
onpageshow = () => ($("deal").disabled = false); // after the Back button

for (const code of options.locales) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
  $("language").add(new Option(name, code, false, code === language));
}
for (const game in options.rules) options.rules[game].forEach((rule) => addRule(game, rule));
if (options.resume) Object.assign($("resume"), { href: options.resume, hidden: false });
showGame();
showNotes();
$("deal").disabled = false;
