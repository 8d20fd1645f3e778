// cardcomic.couple, format 1. Generated from the library's classes.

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
  game: "couple";
  kind: "state";
  state: State;
}

export interface ViewDocument {
  format: 1;
  game: "couple";
  kind: "view";
  view: View;
}

export interface ActionDocument {
  format: 1;
  game: "couple";
  kind: "action";
  action: Action;
}

export interface EventDocument {
  format: 1;
  game: "couple";
  kind: "event";
  event: Event;
}

export interface EventsDocument {
  format: 1;
  game: "couple" | null;
  kind: "events";
  events: Event[];
}

export interface ResultDocument {
  format: 1;
  game: "couple";
  kind: "result";
  result: Result;
}

export interface MatchDocument {
  format: 1;
  game: "couple";
  kind: "match";
  match: Match;
}

/** All that one seat may know of the game: enough to draw the table. */
export interface View {
  /** Whose view it is; `null` is the spectator. */
  player: number | null;
  /** What the game is waiting for. */
  phase: Phase;
  /** The seats that it is waiting for. */
  to_move: number[];
  /** Send it back with a move, so that `Match.apply` can refuse a stale one. */
  turn: number;
  /** The name on every seat that was ever taken. */
  names: string[];
  /** The seats that have not left. */
  present: number[];
  /** Whether this is the mode for two. */
  cooperative: boolean;
  /** The house rules. */
  rules: Rules;
  /** The round's number, from 1. Void rounds take a number too. */
  round: number;
  /** How many rounds have been finished. */
  rounds: number;
  /** Who judges this round or, between rounds, judged the last. */
  judge: number;
  /** The seats that pass a card this round. */
  answering: number[];
  /** The first panel; `null` between rounds. */
  question: Card | null;
  /** The three Responses, if this seat is the judge. */
  offer: Card[];
  /** The second panel, once chosen. */
  response: Card | null;
  /** This seat's Compromises, without the one that it submitted. */
  hand: Card[];
  /** The card that this seat submitted this round. */
  played: Card | null;
  /** The seats whose card is in. */
  submitted: number[];
  /** The Compromises on the table, in shuffled order. */
  shown: Card[];
  /** How many cards each seat holds. */
  hand_sizes: number[];
  /** The point cards in front of each seat. */
  points: Card[][];
  /** Cooperative mode: the longest streak so far. */
  best_streak: number;
  /** The last finished comic. */
  last_round: Comic | null;
  /** How many Questions, Responses and Compromises are left to draw. */
  deck_sizes: [number, number, number];
  /** What this seat remembers of the discards. */
  seen: Seen;
  /** `null` until the end. */
  result: Result | null;
  /** A digest of the pack. */
  pack: string;
  /** The judge's three Responses while they choose one, or the shown Compromises. */
  choices: Card[];
  /** Points by seat. Partners share theirs. */
  scores: number[];
  /** Cooperative mode: the right guesses in a row. Otherwise 0. */
  streak: number;
  /** This seat's moves, in a stable order. */
  legal_actions: Move[];
}

export type Action =
  | ChooseResponse
  | Submit
  | Pick
  | Redraw
  | Stop
  | Leave
  | Join;

export type Event =
  | Dealt
  | RoundStarted
  | ResponsesOffered
  | ResponseChosen
  | Submitted
  | Revealed
  | Picked
  | Scored
  | StreakBroken
  | Discarded
  | Reshuffled
  | Joined
  | Left
  | RoundVoided
  | Stopped
  | GameEnded;

/** How a game ended. */
export interface Result {
  /** Why. */
  ending: Ending;
  /** The leaders among the seats still present; none in the cooperative mode. */
  winners: number[];
  /** Points by seat. Partners share theirs, which is the streak that they ended on. */
  scores: number[];
  /** The longest run of right guesses; 0 in the competitive mode. */
  best_streak: number;
  /** How many rounds were finished. Void ones do not count. */
  rounds: number;
  /** The LOVE-O-METER's verdict on `best_streak`. */
  rating: Rating | null;
  /** By seat: the best streak for partners, else 1 shared among the winners. */
  payoffs: number[];
}

/** A game with its history. Like a state, it holds every secret. */
export interface Match {
  /** The state that the match started from. */
  initial: State;
  /** Every action so far, in order. */
  actions: Action[];
}

/** The whole game, secrets included. A submitted card stays in `hands` until the round ends. */
export interface State {
  names: string[];
  present: number[];
  rules: Rules;
  phase: Phase;
  to_move: number[];
  turn: number;
  round: number;
  rounds: number;
  judge: number;
  answering: number[];
  question: string | null;
  offer: string[];
  response: string | null;
  hands: string[][];
  played: (string | null)[];
  shown: string[];
  points: string[][];
  best_streak: number;
  last_round: Comic | null;
  result: Result | null;
  decks: ByKind;
  face_up: ByKind;
  face_down: string[][];
  rejected: string[][];
  recycled: Recycled | null;
  chance: Chance;
  /** The id of a starter pack, or a whole custom one. */
  pack: string | Pack;
}

export type Phase =
  | "response"
  | "submit"
  | "pick"
  | "redraw"
  | "over";

/** House rules. The defaults are the rulebook's. */
export interface Rules {
  /** The seat that judges first. */
  first_player: number;
  /** Competitive mode: the score that wins. */
  points_to_win: number;
  /** Cooperative mode: the record to beat. The game ends at a streak one longer. */
  high_score: number | null;
  /** Either mode ends after this many finished rounds. */
  max_rounds: number | null;
  /** Whether the game ends when Questions or Responses run out, or reuses them. */
  when_empty: "end" | "reshuffle";
}

/** The discarded cards that a seat remembers, by id, and the sizes of the hidden piles. */
export interface Seen {
  /** The Questions of earlier rounds. */
  questions: string[];
  /** The Responses of earlier rounds. */
  responses: string[];
  /** The Responses that this seat turned down in earlier rounds. */
  rejected: string[];
  /** How many each seat turned down. */
  rejected_counts: number[];
  /** The Compromises that were shown, then discarded. */
  compromises: string[];
  /** The Compromises that this seat discarded face down. */
  discarded: string[];
  /** How many each seat discarded face down. */
  discarded_counts: number[];
  /** `null` until the Compromise deck first runs out. */
  rebuild: Rebuild | null;
}

/** The judge keeps one of the three Responses, by its id. */
export interface ChooseResponse {
  type: "choose_response";
  player: number;
  card: string;
}

/** A player passes the judge a Compromise from their hand, by its id. */
export interface Submit {
  type: "submit";
  player: number;
  card: string;
}

/** The judge's choice among the shown Compromises, or the cooperative guess. */
export interface Pick {
  type: "pick";
  player: number;
  card: string;
}

/** A partner discards any of their cards, or none, between rounds. The ids are sorted. */
export interface Redraw {
  type: "redraw";
  player: number;
  cards: string[];
}

/** A table action: the game ends as it stands. */
export interface Stop {
  type: "stop";
  player: number;
}

/** A table action: a player gives up their seat for good. */
export interface Leave {
  type: "leave";
  player: number;
}

/** A table action: a newcomer takes a new seat, and competes from the next round. */
export interface Join {
  type: "join";
  name: string;
}

/** A player drew `count` Compromises. Only they see the `cards`. */
export interface Dealt {
  type: "dealt";
  player: number;
  count: number;
  cards: Card[];
}

/** A judge turned over a Question. */
export interface RoundStarted {
  type: "round_started";
  round: number;
  judge: number;
  question: Card;
}

/** The judge drew three Responses. Only they see the `cards`. */
export interface ResponsesOffered {
  type: "responses_offered";
  player: number;
  cards: Card[];
}

/** The judge laid down the second panel. */
export interface ResponseChosen {
  type: "response_chosen";
  player: number;
  card: Card;
}

/** A player passed a Compromise. Only they see the `card`. */
export interface Submitted {
  type: "submitted";
  player: number;
  card: Card | null;
}

/** The Compromises were shuffled and shown. */
export interface Revealed {
  type: "revealed";
  cards: Card[];
}

/** The judge finished the comic. */
export interface Picked {
  type: "picked";
  comic: Comic;
}

/** A player's card earned a point. In the cooperative mode, `score` is the shared streak. */
export interface Scored {
  type: "scored";
  player: number;
  score: number;
}

/** A wrong guess cost the partners the points that they had, perhaps none. */
export interface StreakBroken {
  type: "streak_broken";
  lost: number;
}

/** A partner discarded `count` cards between rounds. Only they see the `cards`. */
export interface Discarded {
  type: "discarded";
  player: number;
  count: number;
  cards: Card[];
}

/** A deck ran out and was rebuilt. */
export interface Reshuffled {
  type: "reshuffled";
  deck: "questions" | "responses" | "compromises";
}

/** A newcomer took a seat. */
export interface Joined {
  type: "joined";
  player: number;
  name: string;
}

/** A player left, and their hand was discarded. */
export interface Left {
  type: "left";
  player: number;
}

/** A round could not be finished. Cards not yet shown went back to their hands. */
export interface RoundVoided {
  type: "round_voided";
  round: number;
}

/** A player stopped the game. */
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
  | "won"
  | "high_score"
  | "max_rounds"
  | "out_of_cards"
  | "stopped"
  | "abandoned";

/** Cards of each kind, by id. A deck's top card comes first. */
export interface ByKind {
  questions: string[];
  responses: string[];
  compromises: string[];
}

/** A game's source of shuffles. With `shuffle` off, decks keep the order they are given. */
export interface Chance {
  key: string;
  shuffle: boolean;
}

/** One comic panel: text, an image, or both. */
export interface Card {
  /** What actions call the card. No other card of its pack has it, not even a copy. */
  id: string;
  /** The caption. */
  text: string;
  /** A path with forward slashes, inside the pack's folder. */
  image: string | null;
  /** Topics, for bots' tastes. */
  tags: string[];
}

/** A finished round, as everyone saw it. */
export interface Comic {
  /** Its number. */
  round: number;
  /** Who picked. */
  judge: number;
  /** The first panel. */
  question: Card;
  /** The second panel. */
  response: Card;
  /** The Compromises that the judge chose from. */
  shown: Card[];
  /** The third panel. */
  pick: Card;
  /** Who played the pick or, in the cooperative mode, the true card. */
  author: number;
  /** Cooperative mode: the partner's card. Otherwise `null`. */
  true_card: Card | null;
  /** Whether it earned a point. A wrong guess does not, nor a card whose author left. */
  scored: boolean;
}

/** A legal action, as a client offers it. A later release may word the label differently. */
export interface Move {
  action: Action;
  token: string;
  label: string;
}

export type Rating =
  | "Nothing Serious"
  | "Getting Flirty"
  | "Catching Feels"
  | "Hot Stuff!"
  | "True Romance"
  | "Soul Mates";

/** The discards that last became the Compromise deck, and each seat's draws since. */
export interface Recycled {
  times: number;
  face_up: string[];
  face_down: string[][];
  drawn: number[];
}

/** A custom pack. */
export interface Pack {
  id: string;
  name: string;
  questions: Card[];
  responses: Card[];
  compromises: Card[];
}

/** What a seat remembers of the last time that discards became the Compromise deck. */
export interface Rebuild {
  /** How often that has happened. */
  times: number;
  /** The ids that this seat saw go in. */
  known: string[];
  /** How many others went in. */
  unknown: number;
  /** How many cards each seat has drawn since. */
  drawn: number[];
}
