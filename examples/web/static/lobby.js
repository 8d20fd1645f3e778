// The form for a new game. The server says what is wrong with it, and what was typed stays.
const $ = (id) => document.getElementById(id);
const form = document.querySelector("form");
const seats = $("seats").children;

// Seats are hidden, not removed, so that trying another game forgets no name.
function showSeats(count) {
  while (seats.length < count) {
    const seat = $("seat").content.cloneNode(true);
    seat.querySelector("span").textContent = `Seat ${seats.length + 1}`;
    $("seats").append(seat);
  }
  [...seats].forEach((seat, index) => (seat.hidden = index >= count));
}

const shown = () => [...seats].filter((seat) => !seat.hidden);

function showGame() {
  showSeats(Number(form.querySelector(":checked").dataset.seats));
  $("resize").hidden = !$("contest").checked;
  $("length").hidden = form.rounds.disabled = $("koop").checked;
}

async function deal() {
  const { rounds, game } = form;
  const response = await fetch("/games", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({
      game: game.value,
      names: shown().map((seat) => seat.querySelector("input").value),
      rounds: rounds.value && !rounds.disabled ? rounds.valueAsNumber : null,
    }),
  });
  return response.json();
}

form.onsubmit = async (event) => {
  event.preventDefault();
  $("deal").disabled = true;
  const { url, error } = await deal().catch(() => ({ error: "The server does not answer." }));
  $("error").textContent = error ?? "";
  if (url) location.assign(url);
  else $("deal").disabled = false;
};
$("games").onchange = showGame;
$("more").onclick = () => showSeats(shown().length + 1);
$("fewer").onclick = () => showSeats(Math.max(1, shown().length - 1));
// Also after the Back button, when the browser has restored the form.
onpageshow = () => {
  $("deal").disabled = false;
  if (!seats.length) showGame();
};
