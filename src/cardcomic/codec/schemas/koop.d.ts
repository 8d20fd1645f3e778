// cardcomic.koop, format 1. Generated from the library's classes.

/** Anything that `cardcomic.dumps` writes for this game. */
export type Document =
  | StateDocument
  | ViewDocument
  | ActionDocument
  | EventDocument
  | EventsDocument
  | ResultDocument
  | MatchDocument;

export interface StateDocument {
  format: 1;
  game: "koop";
  kind: "state";
  state: State;
}

export interface ViewDocument {
  format: 1;
  game: "koop";
  kind: "view";
  view: View;
}

export interface ActionDocument {
  format: 1;
  game: "koop";
  kind: "action";
  action: Action;
}

export interface EventDocument {
  format: 1;
  game: "koop";
  kind: "event";
  event: Event;
}

export interface EventsDocument {
  format: 1;
  game: "koop" | null;
  kind: "events";
  events: Event[];
}

export interface ResultDocument {
  format: 1;
  game: "koop";
  kind: "result";
  result: Result;
}

export interface MatchDocument {
  format: 1;
  game: "koop";
  kind: "match";
  match: Match;
}

/** All that one seat may know of the game: enough to draw the table. */
export interface View {
  /** Whose view it is; `null` is the spectator, who knows what both partners know. */
  player: number | null;
  /** What the game is waiting for. */
  phase: Phase;
  /** The seats that it is waiting for. */
  to_move: number[];
  /** Send it back with a move, so that `Match.apply` can refuse a stale one. */
  turn: number;
  /** The partners' names, by seat. */
  names: string[];
  /** The house rules. */
  rules: Rules;
  /** This game's Hardship. */
  hardship: Hardship;
  /** The kind of hint that it forbids, if any. */
  banned_hint: HintKind | null;
  /** What a Compromise takes from each picked dial. */
  compromise_cost: number;
  /** The Meatballs for each Personal Baggage. */
  baggage_worth: number;
  /** From 1 to 3. */
  round: number;
  /** From 1 to 4. It is 1 before Assembly, and stays at 4 after it. */
  step: number;
  /** The two Needs or pages on offer, until this seat keeps one. */
  choices: Offered[];
  /** This seat's Need, once kept. */
  need: Need | null;
  /** The one that it turned down. */
  rejected_need: Need | null;
  /** The page that this seat kept this round. */
  kept_page: Page | null;
  /** Every page that it turned down. */
  rejected_pages: Page[];
  /** This round's pages by seat, once both are shown; before that, empty. */
  pages: Page[];
  /** The seat whose page is on the left, once said. */
  left: number | null;
  /** The cells to fill; empty until `left` is known. */
  shape: Shape;
  /** The pieces on the table, already turned, in the order of placing. */
  build: Build;
  /** This round's hints. Those of earlier rounds are in `verdicts`. */
  hints: Hint[];
  /** The five dials. The Heart to Heart takes met Needs off them. */
  dials: Tally;
  /** How many Keys are left. */
  keys: number;
  /** How many Bags are left. */
  bags: number;
  /** By seat, the dial that each of its Bags raised. */
  baggage: Language[][];
  /** By seat, how many Bags it took this round. */
  bags_taken: number[];
  /** How many Compromises are still to be resolved this round. */
  compromises_owed: number;
  /** This seat's secret pick for the current one. */
  pick: Language | null;
  /** The picks, by seat, of every Compromise resolved in this game. */
  compromises: Language[][];
  /** Every inspected round. */
  verdicts: Verdict[];
  /** `null` until the end. */
  result: Result | null;
  /** A digest of the pack. */
  pack: string;
  /** What this seat's Need asks for after the Hardship; all 0 while it has none. */
  needed: Tally;
  /** The furniture's name, once `left` is known. */
  name: string | null;
  /** The partner who holds the hand; `null` outside Assembly. */
  builder: number | null;
  /** The partner who sees the hand's backs; `null` outside Assembly. */
  hinter: number | null;
  /** The builder's three slots. Each is `null` once played, and all are outside Assembly. */
  hand: [DealtCard | null, DealtCard | null, DealtCard | null];
  /** Every card of this round's steps so far: in the hand, placed, or discarded. */
  dealt: DealtCard[];
  /** What an inspection would find if it came now, empty cells included. */
  faults: Fault[];
  /** During Assembly, the placed cards that can no longer meet their X number. */
  hopeless: Hex[];
  /** The dials that a Compromise would take below 0, which ends the game. */
  cannot_pay: Language[];
  /** The latest inspection, with its faults. */
  last_round: Verdict | null;
  /** This seat's moves, in a stable order. */
  legal_actions: Move[];
}

export type Action =
  | KeepNeed
  | KeepPage
  | ChooseLeft
  | PointHint
  | CountHint
  | FlipHint
  | Place
  | PlaceKey
  | EndStep
  | Compromise
  | TakeBag
  | Ready
  | Stop;

export type Event =
  | HardshipRevealed
  | NeedsDealt
  | NeedKept
  | RoundStarted
  | PagesDealt
  | PageKept
  | PagesRevealed
  | Arranged
  | Dealt
  | Hinted
  | Placed
  | KeyPlaced
  | StepEnded
  | Inspected
  | CompromisePicked
  | Compromised
  | BagTaken
  | Readied
  | DialChanged
  | SupplyChanged
  | Stopped
  | GameEnded;

/** How a game ended. After an argument or a `Stop`, every part of the score is 0. */
export interface Result {
  /** Why. */
  ending: Ending;
  /** Meatballs for the furniture that stood. */
  from_pages: number;
  /** Meatballs for the Needs that were met. */
  from_needs: number;
  /** Meatballs for Personal Baggage, usually negative. */
  from_baggage: number;
  /** Whether each inspected round's furniture stood. */
  builds: boolean[];
  /** Each seat's Need, now revealed; `null` if it had kept none yet. */
  needs: (Need | null)[];
  /** By seat. */
  needs_met: boolean[];
  /** Whether the dials could meet either Need, but not both. */
  contested: boolean;
  /** The final score, which may be negative. */
  meatballs: number;
  /** The Cafeteria's word for the score. */
  rating: Rating;
  /** The score, once for each seat. */
  payoffs: number[];
  /** By seat: the line on a Need that was not met, else `null`. */
  read_aloud: (string | null)[];
}

/** A game with its history. Like a state, it holds every secret. */
export interface Match {
  /** The state that the match started from. */
  initial: State;
  /** Every action so far, in order. */
  actions: Action[];
}

/** The whole game, secrets included. Offers are by seat, and those of pages first by round. */
export interface State {
  names: string[];
  rules: Rules;
  hardship: string;
  phase: Phase;
  to_move: number[];
  turn: number;
  round: number;
  step: number;
  need_offers: [[string, string], [string, string]];
  needs: [string | null, string | null];
  page_offers: [[[string, string], [string, string]], [[string, string], [string, string]], [[string, string], [string, string]]];
  pages: [string | null, string | null];
  left: number | null;
  dealt: RoundCard[];
  build: Build;
  hints: Hint[];
  dials: Tally;
  keys: number;
  bags: number;
  baggage: Language[][];
  bags_taken: number[];
  compromises_owed: number;
  picks: [Language | null, Language | null];
  compromises: Language[][];
  verdicts: Verdict[];
  result: Result | null;
  chance: Chance;
  /** The id of a starter pack, or a whole custom one. */
  pack: string | Pack;
}

export type Phase =
  | "needs"
  | "pages"
  | "arrange"
  | "hint"
  | "build"
  | "compromise"
  | "satisfaction"
  | "over";

/** House rules. The manual gives the reason for each default. */
export interface Rules {
  /**
   * `"guided"` refuses a clash or a cell outside the shape. `"free"` accepts both, and the
   * furniture then falls apart.
   */
  placement: "guided" | "free";
  /** Whether a card needs at least its X number of connections, or exactly that. */
  connections: "at_least" | "exact";
  /** Whether a Key may hang outside the shape as a spare connector. */
  keys_outside: boolean;
  /** How many Bags each partner may take in a round. */
  bags_per_round: number;
  /**
   * `"lose"` lets a Compromise pick a dial that cannot pay, which ends the game. `"forbid"`
   * refuses that pick while another dial can pay.
   */
  below_zero: "lose" | "forbid";
}

/** A Hardship card: the one complication of a game. */
export interface Hardship {
  /** Its name in a pack. */
  id: string;
  /** Its title. */
  name: string;
  /** The card's words, for people. Only `effects` change the game. */
  text: string;
  /** Applied in this order. */
  effects: Effect[];
}

/** A set of cells, sorted. */
export type Shape = Hex[];

/** The pieces on the table, in the order of placing. */
export type Build = Piece[];

/** A number for each language. */
export interface Tally {
  touch: number;
  gifts: number;
  words: number;
  service: number;
  time: number;
}

/** Keep one of two Needs, by its id. */
export interface KeepNeed {
  type: "keep_need";
  player: number;
  card: string;
}

/** Keep one of two Manual Pages, by its id. */
export interface KeepPage {
  type: "keep_page";
  player: number;
  card: string;
}

/** Say which seat's page is on the left. That seat builds steps 1 and 3. */
export interface ChooseLeft {
  type: "choose_left";
  player: number;
  left: number;
}

/** Tell the builder the whole back of the card in a slot. */
export interface PointHint {
  type: "point_hint";
  player: number;
  slot: number;
}

/** Tell the builder how many of their cards bear a language. */
export interface CountHint {
  type: "count_hint";
  player: number;
  language: Language;
}

/** Show the back of a card that was placed in an earlier step. */
export interface FlipHint {
  type: "flip_hint";
  player: number;
  cell: Hex;
}

/** Lay the card in a slot (0 to 2) on a cell, turned anticlockwise by 0 to 5 sixths. */
export interface Place {
  type: "place";
  player: number;
  slot: number;
  cell: Hex;
  rotation: number;
}

/** Lay an All-In-One Key: the hinter before the hint, or the builder after it. */
export interface PlaceKey {
  type: "place_key";
  player: number;
  cell: Hex;
}

/** Discard the rest of the hand and end the step. */
export interface EndStep {
  type: "end_step";
  player: number;
}

/** Secretly pick a dial to pay for a Key. */
export interface Compromise {
  type: "compromise";
  player: number;
  language: Language;
}

/** Take a Random Bag of Parts: 1 more on a dial, and Personal Baggage to keep. */
export interface TakeBag {
  type: "take_bag";
  player: number;
  language: Language;
}

/** Be done with Customer Satisfaction. */
export interface Ready {
  type: "ready";
  player: number;
}

/** A table action: the game is abandoned, with 0 Meatballs. */
export interface Stop {
  type: "stop";
  player: number;
}

/** The game's Hardship was turned over. */
export interface HardshipRevealed {
  type: "hardship_revealed";
  hardship: Hardship;
}

/** A partner was dealt two Needs. Only they see the `cards`. */
export interface NeedsDealt {
  type: "needs_dealt";
  player: number;
  cards: Need[];
}

/** A partner kept a Need. Only they see the `card`. */
export interface NeedKept {
  type: "need_kept";
  player: number;
  card: Need | null;
}

/** A round began. */
export interface RoundStarted {
  type: "round_started";
  round: number;
}

/** A partner drew two Manual Pages. Only they see the `cards`. */
export interface PagesDealt {
  type: "pages_dealt";
  player: number;
  cards: Page[];
}

/** A partner kept a page. For now, only they see the `card`. */
export interface PageKept {
  type: "page_kept";
  player: number;
  card: Page | null;
}

/** Both pages, by seat, were shown. */
export interface PagesRevealed {
  type: "pages_revealed";
  pages: Page[];
}

/** A partner put the page of seat `left` on the left, which fixed the furniture. */
export interface Arranged {
  type: "arranged";
  player: number;
  left: number;
  name: string;
  shape: Shape;
}

/** A builder picked up a step's three cards. Only the hinter sees the `backs`. */
export interface Dealt {
  type: "dealt";
  player: number;
  step: number;
  tiles: Tile[];
  backs: Language[][];
}

/** A hint was given. */
export interface Hinted {
  type: "hinted";
  hint: Hint;
}

/** A card was laid on the table. `tile` is already turned. */
export interface Placed {
  type: "placed";
  player: number;
  slot: number;
  cell: Hex;
  rotation: number;
  tile: Tile;
}

/** An All-In-One Key was laid on the table. */
export interface KeyPlaced {
  type: "key_placed";
  player: number;
  cell: Hex;
}

/** A builder ended a step, and discarded the cards in these `slots`. */
export interface StepEnded {
  type: "step_ended";
  player: number;
  step: number;
  slots: number[];
}

/** The furniture was inspected. */
export interface Inspected {
  type: "inspected";
  verdict: Verdict;
}

/** A partner picked a dial. For now, only they see the `language`. */
export interface CompromisePicked {
  type: "compromise_picked";
  player: number;
  language: Language | null;
}

/** Both picks, by seat, were revealed. */
export interface Compromised {
  type: "compromised";
  picks: Language[];
}

/** A partner took a Bag for a dial. */
export interface BagTaken {
  type: "bag_taken";
  player: number;
  language: Language;
}

/** A partner was done with Customer Satisfaction. */
export interface Readied {
  type: "readied";
  player: number;
}

/** A dial moved by `change` to `value`. It follows the event that caused it. */
export interface DialChanged {
  type: "dial_changed";
  language: Language;
  change: number;
  value: number;
}

/** The Keys and Bags now left. It follows the event that caused it. */
export interface SupplyChanged {
  type: "supply_changed";
  keys: number;
  bags: number;
}

/** A partner stopped the game. */
export interface Stopped {
  type: "stopped";
  player: number;
}

/** The game is over. */
export interface GameEnded {
  type: "game_ended";
  result: Result;
}

export type Ending =
  | "heart_to_heart"
  | "argument"
  | "abandoned";

export type Rating =
  | "Fragile"
  | "Temporary"
  | "Comfortable"
  | "Built to Last"
  | "Lifetime Guarantee";

/** A game's source of shuffles. With `shuffle` off, decks keep the order they are given. */
export interface Chance {
  key: string;
  shuffle: boolean;
}

export type HintKind =
  | "point"
  | "count"
  | "flip";

export type Offered =
  | Need
  | Page;

/** A Needs card. */
export interface Need {
  type: "need";
  /** What `KeepNeed` calls it. */
  id: string;
  /** What it asks for as printed, before the Hardship. */
  symbols: Tally;
  /** What its holder reads aloud if it is not met. */
  line: string;
}

/** A Manual Page: half a piece of furniture. */
export interface Page {
  type: "page";
  /** What `KeepPage` calls it. */
  id: string;
  /** Its half of the furniture's name. */
  name: string;
  /**
   * Its cells as the left page, without the shared grey hex at the origin. Each has `2q + r <
   * 0`, unless `right_cells` is given.
   */
  cells: Hex[];
  /** Its worth, 0 to 5. */
  meatballs: number;
  /** What happens when both pages are shown. */
  effects: Effect[];
  /** Its cells as the right page, if not `cells` turned by half a circle. */
  right_cells: Hex[] | null;
  /** Its cells when it is the right page. */
  on_right: Hex[];
}

/** A hint with its true answer. Fields that its kind does not use are `null`. */
export interface Hint {
  /** The step that it was given in. */
  step: number;
  /** The hinter. */
  player: number;
  /** Point, count or flip. */
  kind: HintKind;
  /** Point and flip: the card's index in `view.dealt`. */
  card: number | null;
  /** Point and flip: the card's back. */
  back: Language[] | null;
  /** Point: the card's slot. */
  slot: number | null;
  /** Flip: where the card lies. */
  cell: Hex | null;
  /** Count: what was counted. */
  language: Language | null;
  /** Count: how many of the step's three cards bear it. */
  count: number | null;
}

export type Language =
  | "touch"
  | "gifts"
  | "words"
  | "service"
  | "time";

/** An inspected round, as everyone saw it. */
export interface Verdict {
  /** Its number. */
  round: number;
  /** The two Manual Pages, by seat. */
  pages: Page[];
  /** The seat whose page was on the left. */
  left: number;
  /** What they asked for. */
  shape: Shape;
  /** What was built. */
  build: Build;
  /** Everything wrong with it. */
  faults: Fault[];
  /** If it stands, each card's cell and back. A failed build is not turned over. */
  backs: TurnedCard[];
  /** The round's four hints. */
  hints: Hint[];
  /** Whether the furniture was built correctly. */
  stands: boolean;
  /** The furniture's name. */
  name: string;
  /** What the two pages earned: both score, or neither. */
  meatballs: number;
  /** What the cards added to the dials. */
  symbols: Tally;
}

/** A hex card of this round, as far as one seat knows it. */
export interface DealtCard {
  /** The step that it was dealt for. */
  step: number;
  /** Its place in that hand, 0 to 2. */
  slot: number;
  /** Its front, not turned. */
  tile: Tile;
  /** Its symbols, if this seat has seen them or been told; else `null`. */
  back: Language[] | null;
  /** Where it lies; `null` if it is in the hand or was discarded. */
  cell: Hex | null;
  /** Whether its back was pointed at, flipped, or turned over after a success. */
  told: boolean;
  /** Languages that it is known to have. */
  bears: Language[];
  /** Languages that it is known not to have. */
  ruled_out: Language[];
}

/** One defect of a build. */
export interface Fault {
  /** What is wrong. */
  kind: FaultKind;
  /** Where. */
  cell: Hex;
  /**
   * For a clash, the border of `cell` at fault. Each clash is reported once, from the cell
   * that sees it in direction 0, 1 or 2.
   */
  direction: number | null;
}

/** A cell, as [q, r]. q grows to the east and r to the south-east. */
export type Hex = [number, number];

/** A legal action, as a client offers it. A later release may word the label differently. */
export interface Move {
  action: Action;
  token: string;
  label: string;
}

/** The front of a hex card. */
export interface Tile {
  /**
   * Six characters, one for each direction from the east anticlockwise: `+` is a peg, `-` a
   * socket and `.` white. The Key alone has `*`, which fits anything.
   */
  borders: string;
  /** The X number: how many connections the tile needs, 0 to 6. */
  connections: number;
}

/** One of the round's twelve hex cards, and where it lies if it was placed. */
export interface RoundCard {
  tile: Tile;
  back: Language[];
  cell: Hex | null;
}

/** A custom pack. */
export interface Pack {
  id: string;
  name: string;
  /** The Meatballs that each Personal Baggage is worth. */
  baggage: number;
  /**
   * `"shuffled"` deals the backs onto the fronts anew every round, so that a front says
   * nothing of its back. `"fixed"` keeps them together, like printed cards.
   */
  pairing: "shuffled" | "fixed";
  hexes: HexCard[];
  pages: Page[];
  needs: Need[];
  hardships: Hardship[];
}

/** One rule printed on a Hardship or a page. `EffectKind` says which fields each kind uses. */
export interface Effect {
  kind: EffectKind;
  amount: number;
  language: Language | null;
  hint: HintKind | null;
}

/** A card or a Key on the table, already turned. */
export interface Piece {
  cell: Hex;
  tile: Tile;
}

export type FaultKind =
  | "missing"
  | "outside"
  | "clash"
  | "connections";

export type EffectKind =
  | "multiply_need"
  | "add_need"
  | "dial"
  | "keys"
  | "bags"
  | "ban_hint"
  | "compromise_cost"
  | "baggage";

/** A card of furniture that stood, turned over. */
export interface TurnedCard {
  cell: Hex;
  back: Language[];
}

/** A Communication card. It has no id: in play it is only ever a slot or a cell. */
export interface HexCard {
  /** Its borders and X number. */
  front: Tile;
  /** Its Love Language symbols, one or more; a language may repeat. */
  back: Language[];
}
