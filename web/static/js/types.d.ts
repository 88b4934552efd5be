// What the server sends, as far as the page uses it, and the page's own picture of a match.

export type Point = { x: number; y: number };
export type Params = Record<string, string>;
/** Shows a screen, and returns what closes it. */
export type Screen = (site: Site, params: Params) => () => void;

export type Intent = { kind: string; [field: string]: unknown };
export type Binding = { shown: string; meaning: string; keys: [string, Intent][] };
export type GameName = string;
export type CatalogueEntry = {
  name: GameName;
  title: string;
  about: string;
  default_opponent: string;
  takes_chat: boolean;
  house_bots: string[];
  has_starters: boolean;
  /** The ready-made builds, in a game that has builds. */
  designs: { name: string; build: unknown }[];
};
export type Offer = {
  name: GameName;
  variant: string;
  variants: string[];
  house_bots: string[];
  bindings: Binding[];
  sample: unknown;
};
export type Site = {
  games: Offer[];
  catalogue: CatalogueEntry[];
  languages: string[];
  needs_password: boolean;
  public_url: string | null;
  has_udp: boolean;
  downloads: { name: string; bytes: number }[];
  /** How many times as fast as real time the server plays, before a coach changes it. */
  speed: number;
  has_recordings: boolean;
  has_3d: boolean;
  has_code_editor: boolean;
  has_python: boolean;
  league: { game: GameName; variant: string; rules: number; house_bots: string[] } | null;
};
/** Texts by their paths. */
export type Files = Record<string, string>;
/** The part of JSON Schema that the games use. */
export type Schema = {
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  enum?: string[];
  const?: string;
  $ref?: string;
  $defs?: Record<string, Schema>;
};
export type Starter = {
  game: GameName;
  language: string;
  bot_file: string;
  files: Files;
  schemas: Schema[];
};
export type Observed = { tick: number; seat: number; obs: { turn: number } };

export type Seat = {
  seat: number;
  team: number;
  name: string;
  occupant?: string;
  ready?: boolean;
  away?: boolean;
};
export type Roster = {
  teams: string[];
  seats: Seat[];
  countdown?: number | null;
  exhibition?: boolean;
  paused?: boolean;
  speed?: number;
};
export type Welcome = {
  token: string;
  room: string;
  game: GameName;
  variant: string;
  seat: number | null;
  seats: number[];
  team: number | null;
  key: string | null;
  tick_ms: number;
};
export type Driver = { team: number; name: string; turns: number };
export type Result = {
  game: GameName;
  turns: number;
  seats: Seat[];
  /** The longest first. There are none unless somebody played only a part of the match. */
  drivers?: Driver[];
  score: number[];
  winner: number | null;
  reason: string;
  stats: Record<string, number[]>;
  /** Who forfeited a league's match and why, in words. */
  forfeit?: string;
};
export type Chat = { name: string; text: string };
export type RoomSummary = {
  name: string;
  game: GameName;
  variant: string;
  state: string;
  seats: number;
  players: number;
  viewers: number;
  names: string[];
  score: number[] | null;
};
export type RecordingSummary = {
  name: string;
  game: GameName;
  variant: string;
  seats: Seat[];
  /** A recording that is cut short has none. */
  result: Result | null;
};
export type GameEvent = { kind: string; seat?: number; team?: number; [field: string]: unknown };
export type Shape = {
  at: number[];
  to: number[] | null;
  r: number | null;
  text: string | null;
  color: string | null;
};
export type Note = {
  turn: number;
  seat: number;
  log: string | null;
  debug: Shape[];
  numbers?: { chart: string; value: number }[];
};
export type ServerMessage =
  | ({ type: "note" } & Note)
  | ({ type: "obs" } & Observed)
  | { type: "challenge"; cookie: string }
  | ({ type: "welcome" } & Welcome)
  | ({ type: "lobby" | "roster" } & Roster)
  | { type: "frame"; state: unknown; events: GameEvent[] }
  | { type: "end"; match: number; result: Result }
  | ({ type: "chat" } & Chat)
  | { type: "rooms"; rooms: RoomSummary[]; next: number | null }
  | { type: "error" | "warning"; code: string; message: string }
  | { type: "pong" };

export type Facet = "front" | "left" | "right" | "back" | "top";
export type Build = {
  chassis: string;
  length: number;
  width: number;
  wedge_angle?: number | null;
  weapon: { kind: string; tier: number };
  armor: Record<Facet, number>;
  drive: number;
  srimech: boolean;
};
export type Weighing = {
  valid: boolean;
  mass: number;
  parts: Record<string, number>;
  errors: string[];
  warnings: string[];
};

// Everything below is in metres and radians, with the origin in the middle of the field.

export type Pitch = {
  kind: "pitch";
  half: Point;
  margin: number;
  line: number;
  goal: { halfWidth: number; height: number; depth: number };
  areas: { halfWidth: number; depth: number }[];
  circle: number;
  penaltyMark: number;
  corner: number;
  /** The radius of a round goal area, which is drawn in place of the larger box. */
  goalArea?: number;
};
export type Box = {
  kind: "box";
  half: Point;
  margin: number;
  halfRail: number;
  railHeight: number;
  centre: number;
};
export type PlainField = { kind: "plain"; half: Point; margin: number };
export type Field = Pitch | Box | PlainField;
/** One of a plug-in's shapes. Only a path has more than one point. */
export type PlainShape = {
  kind: "disc" | "rectangle" | "path";
  points: Point[];
  width: number;
  height: number;
  colour: string;
  label: string;
  seat: number | null;
};

/** What eases from one frame to the next. Those that a figure has no use for are 0. */
export type Pose = {
  x: number;
  y: number;
  z: number;
  heading: number;
  /** From -1, a leg or a weapon drawn back, to 1, swung through. */
  swing: number;
  /** From 0, upright, to 1, flat. */
  down: number;
  roll: number;
  headYaw: number;
  headPitch: number;
  /** A spinner's share of its full energy. */
  charge: number;
};
export type Machine = {
  build: Build;
  armor: Record<Facet, number>;
  health: number;
  isOut: boolean;
};
export type Figure = Pose & {
  seat: number;
  team: number;
  label: string;
  radius: number;
  height: number;
  status: string;
  machine?: Machine;
};
export type Ball = Point & { z: number; radius: number };
/** A circle that the referee has drawn for a team. */
export type Ring = Point & { radius: number; team: number; isDashed: boolean };
/** Where a robot believes something to be. `label` is empty for the ball. */
export type Belief = Point & { label: string; team?: number; radius: number; ageS: number };
/** What the robots can see. The angle is in radians, and `beliefs` is by seat. */
export type Vision = { viewArc: number; feelRadius: number; beliefs: Belief[][] };
export type Scene = {
  field: Field;
  figures: Figure[];
  ball?: Ball;
  rings?: Ring[];
  vision?: Vision;
  /** A plug-in's shapes, which are drawn in place of the figures. */
  shapes?: PlainShape[];
};
/** The state of a figure's animation, which goes on between frames. */
export type Gait = { stride: number; pace: number; spin: number; last: Point };

export type Sound = "kick" | "tap" | "whistle" | "cheer" | "clang" | "thud" | "whoosh";
export type Call = {
  text?: string;
  banner?: string;
  team?: number;
  sound?: Sound;
  spark?: Point;
  isChat?: boolean;
};
export type Status = {
  turn: number;
  score: number[];
  clock: string;
  period: string;
  isWarmUp?: boolean;
};
export type Units = { perMetre: number; middle: Point };
export type Game = CatalogueEntry & GameArt;
/** How the page shows a game. A frame is as the server sent it. */
export type GameArt = {
  /** It has no 3D view. */
  is2dOnly?: boolean;
  /** A person makes a build in the garage screen, before taking a seat. */
  hasGarage?: boolean;
  scene(frame: unknown): Scene;
  status(frame: unknown): Status;
  /** The frame's own units, in which intents and drawings are given. */
  units(frame: unknown): Units;
  call(event: GameEvent, frame: unknown, roster: Roster): Call | undefined;
};

/** A way to draw scenes. Pixels are the page's, from the stage's corner. */
export type View = {
  draw(scene: Scene, gaits: Map<number, Gait>, focus: Point[]): void;
  toPixels(x: number, y: number, z: number): Point;
  toGround(pixel: Point): Point;
  close(): void;
};
