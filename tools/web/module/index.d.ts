/** A number that may pass 2^53. */
export type Whole = number | bigint | string;

/** A peg puzzle, as the programs' flags name it. The default is the English central game. */
export interface Puzzle {
  /** A board's name, a grid, or the JSON of a board of lines. */
  board?: string;
  lattice?: "square" | "triangular" | "diagonal" | "lines";
  /** The one hole that is empty at the start. */
  vacate?: string | number;
  /** A position: its number, a grid, a pattern's name or the holes that have pegs. */
  start?: Whole | string[];
  /** A hole, `any` or a position. */
  goal?: Whole | string[];
  /** A hole that any peg is to reach, in place of `goal`. */
  reach?: string;
  peg?: string;
  symbols?: string;
  numbered?: 0 | 1;
}

/** A deal: one of `seed`, `pysol` and `row`. */
export interface Deal {
  seed?: Whole;
  pysol?: Whole;
  /** The cards, leftmost first. */
  row?: string | string[];
  /** Keeps only the first so many cards. */
  cards?: Whole;
  rules?: "accordion" | "relaxed" | "skidoo" | "revenge" | "bayan" | "pushpin" | "royal-marriage";
  /** In `revenge`, the card to end on. */
  last?: string;
}

export interface Options {
  /** The seconds after which a question is `Undecided`: 60 by default, and never much more. */
  timeLimit?: number;
}

export interface State {
  /** The holes that have pegs, or the top cards from the left. */
  pieces: string[];
  won: boolean;
  legal: { move: string; from: string; over?: string; to: string }[];
}

export interface Mark {
  move: string;
  /** Null if it was not decided in time. */
  solvable: boolean | null;
  /** The ways to win after it, in decimal; null where they are not counted. */
  solutions: string | null;
}

export interface Review {
  legal: boolean;
  won: boolean;
  /** Counted from 1. */
  first_illegal: number | null;
  first_losing: number | null;
  /** Where verdicts stay undecided: the first losing move is one of these, with null for no bound. */
  lost_between: [number, number | null] | null;
  /** A position's number, or the row of top cards. */
  end: string;
  /** Null if it is undecided, here and in `solvable`. */
  was_solvable: boolean | null;
  solvable: boolean | null;
  played: string[];
  why_illegal: string | null;
  mistake: {
    move: string;
    after: number;
    /** The moves that are proved to keep the win. */
    instead: string[];
    /** Those that a limit left undecided. Every move that is in neither list loses. */
    undecided: string[];
    line: string[];
  } | null;
}

export interface Wanted extends Puzzle, Options {
  pegs?: number;
  difficulty?: "easy" | "medium" | "hard";
  /** One solution only, up to the order of its jumps. */
  unique?: boolean;
  /** Gives the first level of `lastpeg levels --seed`. By default one is drawn. */
  seed?: number;
}

export interface Level {
  /** The puzzle, for the other questions. */
  game: Puzzle;
  grid: string;
  /** The holes that have pegs. */
  pegs: string[];
  /** In decimal. */
  solutions: string;
  unique: boolean;
  /** The chance that uniformly random jumps win. */
  random_win: number;
  /** The chance that careful play wins, by which it is graded. */
  careful_win: number;
  jumps: string[];
}

/** A question about a game after some moves, such as `d2-d4` or `7H>7C`. */
export type Asking<Start, Answer> = (
  start: Start,
  moves?: string[],
  options?: Options,
) => Promise<Answer>;

export interface Coach<Start> {
  /** The pieces, and the legal moves. */
  state: Asking<Start, State>;
  /** Whether the game can still be won. */
  solvable: Asking<Start, boolean>;
  /** A move that keeps the win; null if the game is lost, or over. */
  hint: Asking<Start, string | null>;
  /** The moves that win from here; null if none do. */
  solution: Asking<Start, string[] | null>;
  /** What comes of each legal move. */
  marks: Asking<Start, Mark[]>;
  /** The first illegal move, and the first that threw the win away. */
  review: Asking<Start, Review>;
}

export const peg: Coach<Puzzle> & {
  /** A new puzzle that can be won. */
  level(wanted?: Wanted): Promise<Level>;
};

export const accordion: Coach<Deal> & {
  /** The deal in its usual spelling, with a seed if none was named. */
  deal(deal?: Deal): Promise<Deal>;
};

/** The question makes no sense. */
export class BadInput extends Error {}

/** The answer would take too much time or memory. This is never a "no". */
export class Undecided extends Error {}
