// What the server says of its league. Entrants are known by number, and times are Unix seconds.

import type { Files, Result } from "../types.js";

export type Names = Record<number, string>;
export type Entrant = { id: number; name: string; has_token: boolean; is_retired: boolean };
export type Row = {
  entrant: number;
  rank: number;
  name: string;
  rating: number;
  deviation: number;
  played: number;
  won: number;
  drawn: number;
  lost: number;
  forfeited: number;
  cups_won: number;
  version: number;
};
export type RatingPoint = { cup: number; rating: number; deviation: number };
export type RatingHistory = { name: string; points: RatingPoint[] };
export type Cup = {
  number: number;
  started_at: number;
  finished_at: number | null;
  champion: number | null;
};
export type Organising = { entrants: Entrant[]; trouble: string | null };
export type Overview = {
  standings: { table: Row[]; history: Record<number, RatingPoint[] | undefined>; cups: Cup[] };
  names: Names;
  next_cup_at: number | null;
  is_running: boolean;
  progress: { cup: number; played: number; due: number } | null;
  entrant: Entrant | null;
  organiser: Organising | null;
};

export type Played = {
  cup: number;
  number: number;
  is_knockout: boolean;
  sides: number[];
  score: number[];
  winner: number | null;
  forfeits: (string | null)[];
  has_recording: boolean;
};
export type Tie = {
  slot: number;
  sides: number[];
  wins: number[];
  score: number[];
  matches: number[];
  winner: number | null;
  decided_by: "wins" | "forfeits" | "score" | "place" | null;
};
export type Round = { slots: number; ties: Tie[]; byes: { slot: number; entrant: number }[] };
export type GroupRow = {
  entrant: number;
  points: number;
  forfeited: number;
  won_by_forfeit: number;
  scored: number;
  conceded: number;
};
/** One page of a round robin's entrants. */
export type GroupPage = { number: number; first_place: number; entrants: GroupRow[] };
export type CupPage = {
  cup: Cup;
  rounds: Round[];
  entrant_count: number;
  match_count: number;
  page_size: number;
  rows: GroupPage;
  columns: GroupPage;
  /** Those of the knockout, and those between these rows and columns. */
  matches: Played[];
  names: Names;
};

export type Version = {
  number: number;
  language: string;
  bytes: number;
  added_at: number;
  can_play: boolean | null;
};
export type BotPage = {
  name: string;
  row: Row | null;
  history: RatingPoint[];
  versions: Version[];
  matches: Played[];
  names: Names;
  is_privy: boolean;
  is_own: boolean;
  barring_report: string | null;
  newest_problem: string | null;
};
export type Source = { files: Files; base64_files: Files; house_bot: string | null };
export type Invitation = {
  name: string;
  token?: string;
  warning?: string | null;
  problem?: string;
};
export type Receipt = {
  id: number;
  version: number;
  warning: string | null;
  is_set_aside: boolean;
};
export type ImportRow = {
  name: string;
  status: string;
  why: string | null;
  version: number | null;
  warnings: string[];
  notes: string[];
};
export type ImportState = {
  is_running: boolean;
  done: number;
  size: number;
  rows: ImportRow[];
  problem: string | null;
};
export type Trial = { recording: string; result: Result; forfeit: string | null };
