// Draws a view of KÖ-ØP as HTML. Every rule's words, number and turned tile come from the view.

import type { DealtCard, Effect, Hex, Hint, Language, Move, Need, Page, Tally, Tile, View } from "./koop";

const ICONS: Record<Language, string> = {
  touch: "🤗",
  gifts: "🎁",
  words: "💬",
  service: "🧹",
  time: "⏳",
};
// The one sentence about this page's own controls.
const CHOOSE_A_CELL: Record<string, string> = {
  en: "Choose a cell with a blue edge first, to see the moves on it.",
  de: "Wähle zuerst ein blau umrandetes Feld, um die Züge darauf zu sehen.",
};
const SIZE = 30;

const escaped = (text: string) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const each = <T>(items: T[], draw: (item: T, n: number) => string) => items.map(draw).join("");
const same = (one: Hex | null, other: Hex | null) => String(one) === String(other);
const icons = (languages: Language[]) => each(languages, (it) => ICONS[it]);
const cellOf = ({ action }: Move) => ("cell" in action ? action.cell : null);
const centre = ([q, r]: Hex) => [SIZE * Math.sqrt(3) * (q + r / 2), SIZE * 1.5 * r];

/** A point at a distance from a cell's centre. Direction 0 is east, and 1 north-east. */
function towards(direction: number, distance: number): string[] {
  const angle = (direction * Math.PI) / 3;
  return [distance * Math.cos(angle), -distance * Math.sin(angle)].map((n) => n.toFixed(1));
}

const HEXAGON = `<polygon points="${each([0, 1, 2, 3, 4, 5], (n) => `${towards(n + 0.5, SIZE)} `)}"/>`;

function tile({ borders, connections }: Tile): string {
  const marks = each([...borders], (mark, direction) => {
    const [x, y] = towards(direction, SIZE * 0.66);
    return mark === "." ? "" : `<text x="${x}" y="${y}">${escaped(mark)}</text>`;
  });
  return `<g class="tile">${HEXAGON}${marks}<text>${connections || ""}</text></g>`;
}

const alone = (it: Tile) => `<svg class="alone" viewBox="-32 -32 64 64">${tile(it)}</svg>`;

function board(view: View, chosen: Hex | null): string {
  const open = view.legal_actions.map(cellOf).filter((cell) => cell !== null);
  const all = [...view.shape, ...view.build.map((piece) => piece.cell), ...open];
  const cells = all.filter((cell, n) => all.findIndex((other) => same(cell, other)) === n);
  const drawn = each(cells, (cell) => {
    const piece = view.build.find((it) => same(it.cell, cell));
    const marks = {
      shape: view.shape.some((it) => same(it, cell)),
      open: open.some((it) => same(it, cell)),
      fault: view.lasting_faults.some((it) => same(it.cell, cell)),
      chosen: same(chosen, cell),
    };
    const classes = each(Object.entries(marks), ([name, on]) => (on ? `${name} ` : ""));
    const back = view.dealt.find((it) => same(it.cell, cell))?.back ?? [];
    const inside = piece ? `${tile(piece.tile)}<text class="back" y="12">${icons(back)}</text>` : HEXAGON;
    return `<g data-cell="${cell}" class="${classes}" transform="translate(${centre(cell)})">${inside}</g>`;
  });
  const [x, y] = [0, 1].map((axis) => SIZE + Math.max(...cells.map((it) => Math.abs(centre(it)[axis]))));
  return drawn && `<svg class="board" viewBox="${-x} ${-y} ${2 * x} ${2 * y}">${drawn}</svg>`;
}

const tally = (counts: Tally) =>
  each(Object.keys(ICONS) as Language[], (language) => `${ICONS[language]} ${counts[language]} `);
const sentences = (items: { text: string }[]) => each(items, (it) => `<small>${escaped(it.text)}</small>`);
const titled = (title: string, effects: Effect[]) => `<p><b>${escaped(title)}</b>${sentences(effects)}</p>`;
const page = (it: Page) => titled(`${it.name} 🧆 ${it.meatballs}`, it.effects);

const offered = (view: View) =>
  each<Need | Page>(view.choices, (it, n) => (it.type === "page" ? page(it) : `<p>❤️ ${tally(view.choices_needed[n])}</p>`));

const handCard = (card: DealtCard | null) =>
  card ? `<span>${alone(card.tile)}${icons(card.back ?? card.bears)}</span>` : "";

function hint({ language, count, back, slot, cell }: Hint): string {
  if (language) return `💡 ${ICONS[language]} × ${count}`;
  return `💡 ${cell ? `🔄 ${cell}` : `👉 ${slot}`}: ${icons(back ?? [])}`;
}

function button(move: Move, n: number): string {
  const picture = move.tile ? alone(move.tile) : "";
  return `<button data-move="${n}">${picture}${escaped(move.label)}${sentences(move.cautions)}</button>`;
}

/** The table, with the moves that concern no cell and those on the `chosen` one. */
export function draw(view: View, chosen: Hex | null, language = "en"): string {
  const onCells = view.legal_actions.filter(cellOf);
  const mustChoose = onCells.length > 0 && !onCells.some((move) => same(cellOf(move), chosen));
  const shown = (move: Move) => cellOf(move) === null || same(cellOf(move), chosen);
  return [
    `<h1>${escaped(view.prompt)}</h1>`,
    titled(view.hardship.name, view.hardship.effects),
    `<p>${tally(view.dials)} · 🔑 ${view.keys} 🛍️ ${view.bags} 🧆 ${(view.result ?? view).meatballs}</p>`,
    view.need ? `<p>❤️ ${tally(view.needed)}</p>` : "",
    offered(view),
    each(view.pages, page),
    board(view, chosen),
    mustChoose ? `<p class="choose">${CHOOSE_A_CELL[language] ?? CHOOSE_A_CELL.en}</p>` : "",
    `<p>${sentences(view.lasting_faults)}</p>`,
    `<p>${each(view.hand, handCard)} ${each(view.hints, (it) => (it.step === view.step ? hint(it) : ""))}</p>`,
    each(view.legal_actions, (move, n) => (shown(move) ? button(move, n) : "")),
  ].join("\n");
}
