// What the studio's server and its page say to each other. Later releases only add to it.
//
//   GET  /?token=TOKEN                    the page; sets the cookie that admits later requests
//   GET  /?ticket=TICKET                  the same, once, for the browser that the command opens
//   GET  /NAME                            another file of the page
//   GET  /api/project                     Project
//   GET  /api/type?name=TYPE              AgentType
//   GET  /api/graph?name=TYPE             Graph
//   GET  /api/table?name=TABLE            Table; see there for its other parameters
//   GET  /api/cost                        Cost; has the world timed for the next five seconds
//   GET  /api/level?name=LEVEL            Level
//   GET  /api/find?text=TEXT              Matches
//   GET  /api/frame                       Frame; see there for its parameters
//   GET  /api/entity?id=ID                Entity; without `id`, the shared variables
//   GET  /api/mind?id=ID[&entry=N]        Mind, now or as it was at any timeline entry
//   GET  /api/mind?id=ID&time=T           Mind, as it was at a time
//   GET  /api/timeline?id=ID[&after=N]    Timeline; without `id`, of every recorded agent
//   GET  /api/trace                       the timeline as a file for `deem studio --trace`
//   POST /api/world   WorldCommand        Status
//   POST /api/edit    EditCommand         Status
//   POST /api/test    TestCommand         WrittenTest
//
// questions.d.ts has the routes for why not, who wins where, what changed and which numbers.
//
// Every request carries the cookie or `token=TOKEN`. A POST has `Content-Type: application/json`
// and at most 64 KiB. Any status but 200 comes with a Refusal:
//
//   400 malformed    401 no token     403 foreign Host or Origin, or a file outside the project
//   404 not there    405 wrong method 409 not now, as when the file changed on disk
//   413 too large    415 not JSON     422 the engine refuses the value
//
// Nothing is pushed. The page asks for a frame when it has drawn the last one, and a game that is
// short of time delays the answer. A number that is not finite is null.
//
// With `data-transport="port"` on its root, the page uses no HTTP. It posts "deem studio" and a message
// port to its parent or opener, and the same requests and answers go through that port.

import type { Consideration, EditStatus, Setting, WallEnds } from "./editing";

export * from "./editing";

export interface Refusal {
  error: string; // a sentence for people
}

export interface PortRequest {
  path: string;
  query: [string, string][];
  body?: string; // makes it a POST
}

export interface PortAnswer {
  status: number;
  body: Uint8Array<ArrayBuffer>;
}

export type FromPage =
  | ({ kind: "request"; id: number } & PortRequest)
  | { kind: "show"; place: Place };

export type ToPage =
  | { kind: "host"; host: Host } // before any answer
  | ({ kind: "answer"; id: number } & PortAnswer)
  | { kind: "close" };

export interface Host {
  /** It shows the files beside the page, so each change is saved as soon as it is whole. */
  hasEditor: boolean;
}

/** An entity, for as long as the world lasts. Never 0. */
export type Id = number;

/** Seen from above: x and z. Where a project's `up` is "z", each z of this file is its y. */
export type Point = [number, number];

export interface Place {
  file: string; // from the project's folder
  line: number; // from 1; 0 if it is about the whole file
  column: number;
}

// ---- The project

export interface Status extends EditStatus {
  /** Changes whenever Project, an AgentType or a Level would. */
  revision: number;
  /** Changes when the world is replaced. Ids and timeline entries then mean nothing. */
  run: number;
  time: number;
  playing: boolean;
  speed: number;
  scenario: string | null;
  seed: number | null;
  profile: string | null;
  /** Those of the agent that got one last, and in `others` those of the rest. */
  breakpoints: (Breakpoints & { others: Breakpoints[] }) | null;
  /** Why the world is missing or has stopped. */
  error: string | null;
}

export interface Breakpoints {
  id: Id | null; // null while no agent has the label
  label: string;
  names: string[];
}

export interface Project {
  name: string;
  version: string; // deem's
  /**
   * A sandbox starts paused, and runs only while requests keep coming. A game cannot be restarted.
   * A trace has no live world, so it refuses every WorldCommand.
   */
  mode: "sandbox" | "game" | "trace";
  /** False if a game did not say where its files are: no edits, findings or tests. */
  editable: boolean;
  up: "y" | "z";
  revision: number;
  /** While the files have errors, these lists are those of the last good load, or empty. */
  types: string[];
  scenarios: string[];
  profiles: string[];
  maps: string[];
  tables: string[];
  options: string[]; // the names of the actions and goals that the types have
  /** In the mode "trace": the first 200 agents that have decisions, and what is amiss with it. */
  trace: { agents: { id: Id; label: string }[]; warnings: string[] } | null;
  presets: Preset[];
  findings: Finding[];
  tests: TestResult[];
  /** The linter or the tests are still at work. */
  checking: boolean;
}

export interface Preset {
  name: string;
  help: string;
  samples: number[]; // evenly over 0..1
}

export interface Finding extends Place {
  rule: string;
  severity: "error" | "warning" | "note";
  message: string;
  help: string;
  excerpt: string; // its line of the file
}

export interface TestResult extends Place {
  name: string;
  ok: boolean | null; // null until it has run on the files as they are
  message: string; // why it failed, or cannot run
}

// ---- Definitions

export type OptionKind = "action" | "goal";

export interface AgentType {
  name: string;
  doc: string;
  place: Place;
  sensors: Sensor[];
  options: Option[];
  default_action: string | null;
  variables: string[]; // all that its options need, weigh or write, of any entity
  own_variables: string[]; // the agent's own and the shared ones that it uses
}

export interface Sensor {
  name: string;
  radius: number | null;
  box: Point | null; // the sides
  fov: number; // degrees
  occluded: boolean; // walls stop it: see `sights`
  varies: boolean; // its radius or fov differs from agent to agent: see `reaches`
}

export interface Option {
  kind: OptionKind;
  name: string;
  doc: string;
  place: Place;
  parameters: string[];
  tier: number;
  inertia: number; // its own, or else the agent's
  rescores: boolean;
  competes: boolean; // it is scored
  step: boolean; // the planner may use it
  priority: Setting<number | string>; // a string is an expression
  considerations: Consideration[];
  conditions: string[]; // an action's `requires`, or what a goal wants
  effects: string[];
  /** Names of variables. A Graph tells more. */
  needs: string[]; // read by `conditions`
  weighs: string[]; // read by the considerations and the priority
  writes: string[];
}

/** Whatever reads or writes the variables that an agent type has to do with. */
export interface Graph {
  nodes: GraphNode[];
  variables: string[];
  tables: string[];
  expressions: NamedExpression[];
}

export interface NamedExpression {
  name: string;
  doc: string;
  parameters: string[];
  text: string;
  place: Place;
  uses: Use[];
  consults: Use[];
}

export interface GraphNode {
  kind: OptionKind | "sensor" | "map" | "rate";
  name: string; // a rate has its variable's
  place: Place;
  request?: { action: string; effects: string[] }; // what it asks a helper for, and expects of it
  runs?: string[]; // of an action: what its steps run, and the options of a group
  options?: string[]; // of a group
  becomes?: string[]; // of an action: the types that its steps make of the agent
  uses: Use[]; // also those within loops and named expressions
  consults: Use[]; // the same for tables and named expressions, whose name is the `variable`
}

export interface Use {
  variable: string;
  /** In a condition, in a score, anywhere else; by itself, or by the helper that it asks. */
  relation: "needs" | "weighs" | "reads" | "writes" | "delegates";
  part: string; // the key, such as "cost"
  owner: string | null; // such as "target"; null for the agent's own variable, or a shared one
}

/** Up to 200 rows, after the first `from=N` of those whose names have `text=TEXT` in them. */
export interface Table {
  name: string;
  doc: string;
  place: Place;
  columns: TableColumn[];
  total: number; // the rows that match
  rows: { name: string; place: Place; cells: string[] }[]; // a keyed cell is "log: 1, plank: 2"
}

export interface TableColumn {
  name: string;
  doc: string;
  type: string; // as a Variable's, or a table's name
  per: string | null;
}

export interface Level {
  name: string;
  bounds: [number, number, number, number]; // of its ground and its walls, in the form of `view`
  /** One of these two is null. */
  size: Point | null; // the sides of a floor around `center`
  mesh: Mesh | null;
  center: Point;
  walls: Wall[];
}

/** A list of triangles has x and z for each corner of each. Past 20,000, the smallest are counted, and squares stand in for their ground. */
export interface Mesh {
  ground: number[][]; // a list for each band of height, from the lowest
  steep: number[]; // those beyond `max_slope`
  omitted: number;
}

export interface Wall {
  label: string; // such as "the wall `gate`"
  from: Point;
  to: Point;
  thickness: number;
  height: number;
  blocks: "sight" | "ways" | "nothing"; // one that blocks sight blocks ways too
  while: string[]; // a door has some
  place: Place;
  /** One of these two is null. Set `ends` with `from`, which keeps the wall's other keys. */
  ends: Setting<WallEnds> | null;
  locked: string | null; // why it cannot be moved
}

// ---- The world

/**
 * Its parameters are all optional:
 *   view=X0,Z0,X1,Z1   leaves out entities beyond this rectangle
 *   id=ID              includes this entity wherever it is, and records it in the timeline
 *   roster=N           leaves out `roster` if it still has this number
 *   map=NAME           adds this influence map, in a live frame
 *   time=T             the last recorded frame up to then, with only the recorded entities
 */
export interface Frame {
  status: Status;
  time: number;
  total: number; // entities in the world; a frame has at most 2,000
  bounds: [number, number, number, number]; // of them all, in the form of `view`
  roster?: Roster;
  /** One item for each entity of the roster. */
  x: number[];
  z: number[];
  heading: number[]; // degrees from +x toward +z
  action: number[]; // an index into `actions`, or -1
  target: number[]; // an index into the roster, or -1
  actions: string[];
  /** Three numbers for each agent on its way: its index in the roster, and its goal's x and z. */
  moves: number[];
  map?: InfluenceMap;
  /** For each sensor that varies, and in the past has `sights`: indexes into the roster and the type's sensors, radius and fov. */
  reaches?: [number, number, number | null, number][];
  /** The world's level, and its doors that are open, as indexes into its walls. Null if that is not known, as when the game answers for the level. */
  level?: { name: string; open: number[] | null };
  /** In a live frame, unless the game moves its agents: an index into the roster, then x and z of each corner ahead. */
  ways?: number[][];
  /**
   * For occluded sensors: indexes into the roster and the type's sensors, then x and z
   * of each point along the far edge of what it sees. With over 32 agents, or if the game answers
   * `visible`, only the agent of `id` has them. In the past they need a level that answered.
   */
  sights?: number[][];
}

/** The entities of a frame, oldest first. */
export interface Roster {
  number: number;
  ids: Id[];
  labels: string[];
  kind: number[]; // an index into `kinds`
  kinds: { type: string | null; tags: string[] }[];
}

/** Of the whole world: the entity with this label, then those with the text in a label, type, tag or action. */
export interface Matches extends Pick<Frame, "action" | "actions"> {
  total: number; // the roster has the first 200
  roster: Roster;
}

export interface InfluenceMap {
  name: string;
  bounds: [number, number, number, number];
  columns: number; // along x; a large map is sampled down
  rows: number;
  low: number;
  high: number;
  cells: number[]; // row by row, from 0 for `low` to 255 for `high`
}

export interface Entity {
  id: Id | null;
  label: string;
  type: string | null;
  tags: string[];
  profile: string | null; // its own, which goes before the world's
  sensors: Sensor[]; // as they are for it now
  variables: Variable[];
}

export interface Variable {
  name: string;
  doc: string;
  type: "bool" | "int" | "float" | "vec3" | "enum" | "entity" | "string";
  value: string; // as `--set` spells it; with `keys`, the default
  min: number | null;
  max: number | null;
  values: string[]; // of an enum; of a row, unless its table has 200 or more
  keys?: Keys & { per: string; rows: string[] }; // `per` is a table or "entity"; `rows` is as `values`
}

/** Those that differ from the default. Past 200, the rest are only counted. */
export interface Keys {
  set: { key: string; value: string }[];
  omitted: number;
}

export type WorldCommand =
  | { command: "play" | "pause" | "step" }
  | { command: "measure" } // starts timing from zero
  | { command: "speed"; speed: number } // 1/16 to 64
  | { command: "restart"; scenario?: string | null; seed?: number | null }
  // Pauses after each tick in which the agent starts an action or a goal of one of these names.
  // With `once`, it plays until the first, and no names stand for any. Else no names clear it.
  // It is kept by the agent's label, which may stand in place of `id`.
  | { command: "break"; id?: Id; label?: string; names: string[]; once?: boolean }
  | { command: "move"; id: Id; to: Point }
  | { command: "set"; id?: Id; variable: string; key?: string; value: string } // refused beyond its range
  | { command: "profile"; id?: Id; profile: string | null };

// ---- Minds

/** An action or a goal with its arguments. */
export interface Phrase {
  name: string;
  args: string[];
}

/**
 * A past one has the options, senses and variables of the agent's last decision, at `time`. The
 * rest is as it stood after the entry, and after what followed from that at once. An entry before
 * the agent's first decision has that decision if their times are the same, and else no Mind.
 */
export interface Mind {
  id: Id;
  label: string;
  type: string;
  time: number;
  action: Phrase | null;
  goal: Phrase | null;
  /** What runs on every channel, each before what runs inside it. Null unless the type is nested. */
  stack: Running[] | null;
  /** Best first, the dropped ones last, and a group's own after it. Past 200, the rest are only counted. */
  options: RankedOption[];
  omitted: number;
  hindrance: string | null; // why the pick has not started
  plan: Plan | null;
  memory: Percept[];
  reaches: Pick<Sensor, "name" | "radius" | "fov">[]; // of its sensors, as it decided
  /** The agent's own, then the shared ones. With `keys`, the value is empty. */
  variables: { name: string; value: string; keys?: Keys }[];
  order: Order | null;
  requests: Request[]; // what it is asked for, then what it has asked of others
  lessons: Lesson[];
}

export interface Running extends Phrase {
  kind: OptionKind;
  depth: number;
  channels: string[] | null; // null for `main` alone, and for what is run or is a step
  leaving: boolean; // it waits for an `on_exit`
}

export interface RankedOption extends Phrase {
  kind: OptionKind;
  depth: number; // how many groups it is inside
  channels: string[] | null; // null for `main` alone
  tier: number;
  score: number;
  priority: number | null; // also null if it was dropped before that could be worked out
  profile: string | null; // the one that changes its priority
  picked: boolean; // by the agent or by its group, which may itself not be
  running: boolean;
  dropped: string | null; // a word, as in `deem decide`
  why: string | null; // the same for people
  /** In the order of the Option's. It may be shorter if the option was dropped. */
  considerations: Reading[];
  /** The first few named expressions, loops, keys and columns that its score reads. */
  readings: { name: string; value: string }[];
}

export interface Reading {
  name: string;
  input: number | null;
  normalized: number | null;
  score: number;
  span: [number, number]; // the bookends that applied, which a profile may move; else 0 and 1
  /** A recorded mind has the curves of its time, sampled evenly over `span`. */
  expression?: string;
  samples?: number[];
}

export interface Plan {
  goal: Phrase;
  status: "found" | "searching" | "impossible" | "limit";
  cost: number;
  step: number; // the running one, from 0
  steps: PlanStep[];
  /** Why there is none. A line explains the last one of smaller depth. */
  why: { depth: number; text: string; place: Place | null }[];
}

export interface PlanStep extends Phrase {
  cost: number;
  /** Earlier steps that write a variable which this one's conditions read. */
  after: { step: number; variable: string; key?: string }[];
}

export interface Percept {
  sensor: string;
  id: Id;
  label: string;
  position: Point; // where it was last sensed
  age: number; // seconds since then; 0 while it is sensed
}

export interface Order {
  squad: string;
  role: string;
  goal: Phrase;
}

export interface Request {
  from: string;
  to: string | null; // null once it is gone
  action: Phrase;
  role: string | null; // if `from` is a squad
  status: string; // "asked", "accepted", or how it ended
}

/** The factor that it has learned to put on an action's cost. */
export interface Lesson {
  action: string;
  target: string | null;
  factor: number;
}

// ---- The timeline

export interface Timeline {
  /** The times that are still held. Older entries have made room for newer ones. */
  from: number;
  to: number;
  /** Oldest first: the last few hundred, or with `after` the next. */
  entries: Entry[];
  more: boolean; // later ones are there to be asked for
  /** For one `id`: the time from which its decisions are recorded, or null if they are not. */
  since?: number | null;
}

export interface Entry {
  entry: number; // rises
  time: number;
  id: Id | null; // null for the world's change of profile
  label: string;
  /**
   * "decision", which has a Mind, or an event: "start", "stop", "plan", "no_plan", "goal_end",
   * "emit", "spawn" or "despawn". "no_start" is a pick that was given up, and "unwatched" the end of
   * an agent's records. Show any other by its text.
   */
  kind: string;
  name: string; // of the action, goal or signal
  text: string; // the same with its arguments
  parent: string | null; // the action that it runs inside
  action?: string; // the one from which a nested agent emits
  channels?: string[]; // of a start, unless it holds `main` alone or needs none
  target: string | null; // a label
  reason: string | null; // why it ended, as in `deem run`
  detail: string;
  /** Of a decision. Those that are no turn carry on, and are listed only for one `id`. */
  turn?: boolean;
  scores?: Record<string, number>; // the best 8 above 0, by their text
}

// ---- Making a test

/** Adds a test that the agent picks what it would pick now. It can be undone like a save. */
export interface TestCommand {
  id: Id;
  name?: string;
  picks?: string; // the option that it should pick instead, so that the test fails as things are
  time?: number; // a moment in the past, as in questions.d.ts
}

export interface WrittenTest extends Place {
  name: string;
  text: string;
  notes: string[]; // what the test leaves out of the moment
}

/** As `deem run --report` has them. Each list leaves out what is zero. */
export interface Cost {
  /** The game started the timing, so the studio neither restarts nor stops it. */
  timedByGame: boolean;
  /** Since timing started. Only a phase has `worst`. */
  timings: { kind: string; name: string; count: number; seconds: number; worst?: number }[];
  memory: { kind: string; name: string; bytes: number }[];
  /** The fields of deem_stats. */
  counters: Record<string, number>;
}
