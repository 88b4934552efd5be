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
  system: "round-robin" | "swiss";
  teams: number;
  started_at: number;
  finished_at: number | null;
  champion: number | null;
};
export type Page<T> = { rows: T[]; number: number; page_count: number };
export type Options = {
  has_ladder: boolean;
  deadline: number | null;
  max_entrants: number;
  team_size: number;
  recordings_mb: number | null;
  cup_system: string;
  cup_top: number | null;
};
export type Organising = {
  page: Page<Entrant & { version: number | null }>;
  options: Options;
  join_code: string | null;
  season: number;
  recordings_mb: number;
};
export type TeamMate = { id: number; name: string };
export type Tally = { won: number; drawn: number; lost: number; forfeited: number };
export type LadderRating = Tally & { rating: number; deviation: number };
export type LadderRow = Tally & {
  entrant: number;
  rank: number;
  name: string;
  version: number;
  rating: number;
  interval: number[];
  played: number;
};
export type Ladder = {
  page: Page<LadderRow>;
  own: LadderRow | null;
  anchors: { name: string; rating: number }[];
  match_count: number;
  is_playing: boolean;
};
export type Overview = {
  league: { game: string; variant: string; rules: number };
  season: { number: number; started_at: number; ended_at: number | null };
  season_count: number;
  ladder: Ladder | null;
  standings: {
    table: Row[];
    page: number;
    page_count: number;
    histories: RatingHistory[];
    cups: Cup[];
  };
  names: Names;
  deadline: number | null;
  is_frozen: boolean;
  team_size: number;
  team: { mates: TeamMate[]; code: string | null } | null;
  next_cup_at: number | null;
  is_running: boolean;
  progress: { cup: number; played: number; due: number } | null;
  entrant: Entrant | null;
  organiser: { trouble: string | null; ladder_trouble: string | null } | null;
};

/** A version of an entrant's bot, or a house bot. */
export type Player = { entrant?: number; version?: number; house_bot?: string };
export type Played = {
  number?: number;
  is_knockout?: boolean;
  sides: (Player & { score: number; forfeit: string | null })[];
  winner: number | null;
  /** The name of its recording, if it has one. */
  replay: string | null;
};
export type StoredMatch = Played & { id: number; kind: string; cup?: number; played_at: number };
export type Found = { matches: StoredMatch[]; names: Names };
export type OwnMatch = { played: StoredMatch; side: number };
export type Change = {
  from_version: number;
  points: number;
  interval: number[];
  trend: "better" | "worse" | "unclear";
  record: Tally;
};
export type Rival = Player & Tally & { rating: number };
export type Reasons = {
  version: number;
  rating: LadderRating | null;
  change: Change | null;
  rivals: Rival[];
  forfeits: (OwnMatch & { report: string | null })[];
  forfeit_count: number;
  replays: (OwnMatch & { why: string })[];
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
  won: number;
  drawn: number;
  lost: number;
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
  final_heat: GroupRow[];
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
  rating: LadderRating | null;
};
export type BotPage = {
  name: string;
  row: Row | null;
  history: RatingPoint[];
  has_ladder: boolean;
  ladder_row: LadderRow | null;
  reasons: Reasons | null;
  playing_version: number | null;
  /** Newest first. */
  versions: Version[];
  matches: StoredMatch[];
  names: Names;
  is_privy: boolean;
  is_own: boolean;
  may_challenge: boolean;
  may_choose: boolean;
  team: TeamMate[] | null;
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
export type Trial = {
  recording: string;
  result: Result;
  forfeit: string | null;
  rivals_forfeit: string | null;
};
