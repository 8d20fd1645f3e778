// The form for a new game. Its seats and house rules are the ones that the library allows.
import * as backend from "./backend.js";
import { $, address, element, language, say, speak } from "./words.js";

const form = document.querySelector("form");
const KEPT = `cardcomic form ${location.pathname}`;
// All that has been entered. The fields are drawn from it, so no choice makes another forgotten.
const kept = JSON.parse(sessionStorage.getItem(KEPT)) ?? {
  mode: form.mode.value,
  names: [],
  move_seconds: form.move_seconds.value,
  seats: {}, // how many, by mode
  rules: { contest: {}, partners: {}, koop: {} },
};
let options;

const game = () => (kept.mode === "koop" ? "koop" : "couple");
const allowed = () => options.seats[kept.mode];
const seatCount = () => kept.seats[kept.mode] ?? allowed()[1] ?? allowed()[0];
const seatName = (seat) => say("Seat {number}", { number: seat + 1 });
const nameFields = () => [...$("seats").querySelectorAll("input")];
const plain = (value) => say(String(value).replaceAll("_", " "));

function field(words, control, className) {
  const label = element("span", { id: `label-${control.name}` }, words);
  control.setAttribute("aria-labelledby", label.id); // the label also holds a list's options
  return element("label", { className }, label, control);
}

function seatField(seat) {
  const input = element("input", {
    name: `seat${seat}`,
    value: kept.names[seat] ?? "",
    placeholder: "Bot",
    autocomplete: "off",
    enterKeyHint: "next",
    disabled: backend.ALONE && seat > 0,
    oninput: () => (kept.names[seat] = input.value),
  });
  return field(seatName(seat), input, "field");
}

function ruleField({ name, usual, choices, min, max }) {
  // The library counts seats from 0, and the form from 1.
  if (name === "first_player") choices = [...Array(seatCount()).keys()];
  const words = name === "first_player" ? seatName : plain;
  const control = choices
    ? element("select", {}, ...choices.map((it) => new Option(words(it), JSON.stringify(it))))
    : element("input", { type: "number", min, max, required: usual !== null });
  control.name = name;
  control.value = kept.rules[kept.mode][name] ?? (usual === null ? "" : JSON.stringify(usual));
  if (control.selectedIndex === -1) control.selectedIndex = 0; // that seat has been removed
  control.oninput = () => (kept.rules[kept.mode][name] = control.value);
  return field(plain(name), control, "field wide");
}

function savedGame({ url, game, names, time }) {
  const when = { dateStyle: "short", timeStyle: "short" };
  const title = game === "koop" ? "KÖ-ØP" : "Horrible Couple";
  const words = time
    ? `${title} · ${names[0]} · ${new Date(time).toLocaleString(language, when)}`
    : say("An earlier game");
  return element("a", { className: "button", href: address(url) }, words);
}

function draw() {
  showError("");
  const rules = options.rules[game()].filter(({ only }) => !only || only === kept.mode);
  $("seats").replaceChildren(...[...Array(seatCount()).keys()].map(seatField));
  $("rules").replaceChildren(...rules.map(ruleField));
  $("saved").replaceChildren(...(options.games ?? []).map(savedGame));
  $("resume").hidden = !options.games?.length;
  $("resize").hidden = allowed().length === 1;
  $("more").disabled = !allowed().includes(seatCount() + 1);
  $("fewer").disabled = !allowed().includes(seatCount() - 1);
  $("english-cards").hidden = language === "en";
  $("deal").disabled = false;
}

/** Puts the words under the field that they are about, or else above the last button. */
const error = $("error");
function showError(words, control) {
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  error.textContent = words;
  if (!control) return $("retry").before(error);
  control.closest("label").after(error);
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", error.id);
  if (control.closest("details")) control.closest("details").open = true;
  control.focus();
  error.scrollIntoView({ block: "center" });
}

/** The library's own sentences count seats from 0, so those about a name are put anew. */
function showRefusal({ error, code, details = {} }) {
  const seat = nameFields()[details.seat];
  if (code === "bad_name") {
    showError(say("Type a name of 1 to {most} characters that can be seen.", details), seat);
  } else if (code) {
    showError(say("Someone has this name, or one just like it. Choose another."), seat);
  } else if ("has_questions" in details) {
    showError(`${error} ${say("Remove a seat, or lower the house rules' numbers.")}`);
  } else {
    showError(say(error), form.elements[details.rule]);
  }
}

async function deal() {
  const names = nameFields().map((input) => input.value.trim());
  const controls = [...$("rules").elements];
  const wrong = controls.find((control) => !control.validity.valid);
  if (!names.some(Boolean)) return showError(say("Type at least one name."), nameFields()[0]);
  if (wrong) return showError(say("Type a whole number from {min} to {max}.", wrong), wrong);
  const rules = {};
  for (const { name, type, value } of controls) {
    if (value) rules[name] = type === "number" ? Number(value) : JSON.parse(value);
  }
  const move_seconds = JSON.parse(kept.move_seconds);
  showError("");
  $("loading").hidden = !backend.ALONE;
  const answer = await backend
    .deal({ game: game(), names, rounds: null, rules, move_seconds, locale: language })
    .catch(() => ({ error: "The server does not answer." }));
  $("loading").hidden = true;
  if (!answer.url) showRefusal(answer);
  return answer.url;
}

const remember = () => sessionStorage.setItem(KEPT, JSON.stringify(kept));

function resize(by) {
  kept.seats[kept.mode] = seatCount() + by;
  remember();
  draw();
}

async function load() {
  options = await backend.options().catch(() => options);
  $("retry").hidden = Boolean(options);
  $("resize").hidden = !options;
  if (!options) {
    showError(say("The server does not answer."));
    return $("retry").scrollIntoView();
  }
  const nameOf = (code) => new Intl.DisplayNames(code, { type: "language" }).of(code);
  $("language").replaceChildren(...options.locales.map((code) => new Option(nameOf(code), code)));
  $("language").value = language;
  draw();
}

form.onsubmit = async (event) => {
  event.preventDefault();
  $("deal").disabled = true;
  const url = await deal();
  if (url) location.assign(address(url));
  else $("deal").disabled = false;
};
form.oninput = ({ target }) => {
  if (["mode", "move_seconds"].includes(target.name)) kept[target.name] = target.value;
  remember();
  if (target.name === "mode" && options) draw();
};
$("seats").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const fields = nameFields().filter((input) => !input.disabled);
  (fields[fields.indexOf(event.target) + 1] ?? $("deal")).focus();
};
$("more").onclick = () => resize(1);
$("fewer").onclick = () => resize(-1);
$("retry").onclick = load;
$("language").onchange = async () => {
  await speak($("language").value);
  history.replaceState(null, "", address("/"));
  draw();
};
onpageshow = ({ persisted }) => persisted && load(); // after the Back button

form.mode.value = kept.mode;
form.move_seconds.value = kept.move_seconds;
$("alone").hidden = !backend.ALONE;
$("timing").hidden = backend.ALONE;
await load();
