// What the editor, its workers and the server say to each other.

import type { GameEvent, Result } from "../types.js";

/** A field of an observation or an action. A list has the children of its items. */
export type FieldHelp = { name: string; kind: string; description: string; children: FieldHelp[] };
export type GameFields = { seen: FieldHelp[]; action: FieldHelp[] };

export type LogLine = {
  text: string;
  turn?: number;
  seat?: number;
  isProblem?: boolean;
  /** Shows its turn. */
  seek?: () => void;
};
/** A line of a practice, which may have several matches. */
export type PracticeLine = LogLine & { match: number; turn: number };

export type FromWorker =
  | { kind: "done"; text: string }
  | { kind: "crash"; text: string }
  | { kind: "log"; text: string; isProblem?: boolean }
  | { kind: "simulate"; json: string };
export type SimulateReply = { simulated: object[] | null; error?: string };
export type SimulateAnswer = { reply: SimulateReply; warnings: string[] };

/** The code that is tried. `files` are its starter's. */
export type Bot = { game: string; language: string; code: string; files: Record<string, string> };
/** One seat's copy of a bot. It is given an observation, and answers with an action, both as JSON. */
export type Clone = { answer(seen: string): Promise<string> };
export type Print = (text: string, isProblem?: boolean) => void;
/** Runs a bot's clones until the signal that it was started with aborts. */
export type Runtime = { startClone(print: Print): Promise<Clone> };

export type PracticeRequest = {
  lesson?: string;
  variant?: string;
  opponent?: string;
  seed?: number;
  is_for_league?: boolean;
  name: string;
};
export type Seen = { match: number; turn: number; seat: number; text: string };
export type MatchOutcome = {
  recording: string;
  result: Result & { turns: number; seed: number };
  /** Of a lesson's try. It is `null` if the time ran out. */
  verdict: boolean | null;
  is_over: boolean;
  last_events: GameEvent[];
};
export type FromPractice =
  | { type: "turn"; seen: Seen[]; warnings: PracticeLine[] }
  | { type: "end"; outcomes: MatchOutcome[]; flags: string[]; warnings: PracticeLine[] }
  | { type: "error"; text: string };
export type PracticeOutcome = {
  matches: MatchOutcome[];
  /** What `botliga match` needs to play the same match. */
  flags: string[];
  lines: PracticeLine[];
  crash?: PracticeLine;
};

export type Lesson = {
  name: string;
  boss: string | null;
  instruction: string;
  hint: string;
  tries: number;
  needed: number;
};
/** What the server made of a lesson that a browser has cleared. */
export type Check = "waiting" | "passed" | "failed" | "unchecked";
export type LessonProgress = {
  lesson: string;
  runs: number;
  best_passed: number;
  last_run_at: number;
  last_problem: string | null;
  check: Check | null;
  check_problem: string | null;
};
export type LessonRun = {
  language: string;
  code: string;
  passed: number;
  problem: string | null;
};
export type ServerDraft = {
  language: string;
  code: string;
  revision: number;
  /** The submitted version that it goes on from, or 0. */
  base_version: number;
  saved_at: number;
};
export type Receipt = {
  id: number;
  version: number;
  warning: string | null;
  is_set_aside: boolean;
};
export type Submission = { id: string; receipt: Receipt | null; refusal: string | null };
/** All that the league keeps for the editor of one entrant. */
export type Work = {
  id: number;
  name: string;
  token: string;
  /** The newest comes first. */
  drafts: ServerDraft[];
  lessons: LessonProgress[];
  /** `code` is `null` unless the editor can hold all of that version. */
  newest: { version: number; language: string; code: string | null; can_play: boolean } | null;
  submission: Submission | null;
  /** The other entrants whose bots can be challenged. */
  rivals: string[];
};
