/** What `api/recordings/NAME/report` gives. */
export type Report = {
  teams: TeamReport[];
  moments: Moment[];
  coach: string | null;
  unit: string;
  field_aspect: number;
  timeline: { turns: number[]; advantage: number[][] };
  warnings: { message: string }[];
};
export type TeamReport = {
  name: string;
  tables: Record<string, Record<string, number> | undefined>;
  heat_maps: Record<string, number[][] | undefined>;
};
export type Moment = {
  recording: string;
  turn: number;
  turns: number;
  team: number;
  seat: number | null;
  why: string;
  kind: string;
  cost: number;
  paths: { seat: number | null; places: number[][] }[];
  drill: object | null;
};
/** One line of a chart. Each point is a turn and a value. */
export type Series = { name: string; colour: string; points: number[][] };
