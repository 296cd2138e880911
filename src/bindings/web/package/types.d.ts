// The entry "deem/runtime". The entry "deem" has all of this too.
// Times are in seconds, and distances in the game's own unit. Y is up.

/**
 * Starts the WebAssembly module. Every other function does that by itself, so call this only to
 * start early, or to say where the module is.
 */
export function init(options?: InitOptions): Promise<void>;

export interface InitOptions {
  /** By default, the file that lies beside the package's scripts. */
  wasm?: WasmSource | Promise<WasmSource>;
}

export type WasmSource = URL | string | Response | Bytes | WasmModule;

/** `WebAssembly.Module`, which Node's types lack. */
type WasmModule = typeof globalThis extends { WebAssembly: { Module: { prototype: infer Module } } }
  ? Module
  : object;

/**
 * Loads a project, and binds it to the game's functions. If it has errors, this rejects with a
 * {@link DeemError} that shows them.
 */
export function load(project: Project, options?: LoadOptions): Promise<Model>;

export type Bytes = ArrayBuffer | ArrayBufferView;

/** A string is the text itself, and never an address. */
export type Contents = string | Bytes | Blob | URL | Response;

/** One file, which may be a packed one, or files by their paths. In Node, a URL may be a folder's. */
export type Project = Contents | Files | Promise<Contents | Files>;

export type Files =
  | { readonly [path: string]: Contents | Promise<Contents> }
  | ReadonlyMap<string, Contents | Promise<Contents>>;

export interface LoadOptions {
  methods?: Record<string, Method>;
  handlers?: Record<string, Handler>;
  /** For `planner: {heuristic: NAME}`. */
  heuristics?: Record<string, Heuristic>;
  /** A declared method that is not given returns its `default`, and such a handler succeeds. */
  allowUnbound?: boolean;
  /** Hears what goes wrong while a world runs. By default, `console.warn` does. */
  log?: (message: string, severity: Severity) => void;
  /** The most bytes for the model and the worlds that are made from it, all together. */
  memoryLimit?: number;
}

export type Vec3 = [x: number, y: number, z: number];
export type Point = ArrayLike<number> | { x: number; y: number; z: number };

/** An enum's value and a table's row are strings, as is the row "none". The entity `none` is null. */
export type Value = boolean | number | string | Vec3 | Entity | null;
export type Given = Value | Point;

/** A key of a variable that has `per`: a row, or an entity. */
export type Key = string | Entity | null;
export type Numbers = Float32Array | Float64Array | Int32Array;
export type TypeName = "bool" | "int" | "float" | "enum" | "entity" | "string" | "vec3";

export interface Call {
  readonly world: World;
  /** A method finds null here if no entity asks, as in the `rate` of a shared variable. */
  readonly agent: Entity;
  /** The action's parameter that is named `target`. */
  readonly target: Entity | null;
}

/**
 * Gives an input to expressions and considerations. It must not change the world, and may be
 * skipped or called again. A bare function takes its types from the project's `methods:`.
 */
export type Method = TypedMethod["run"] | TypedMethod;

export interface TypedMethod {
  run: (call: Call, ...args: any[]) => Given | undefined;
  returns?: Exclude<TypeName, "enum">;
  params?: readonly Exclude<TypeName, "enum">[];
  /** The variables for which `get` gives imagined values while the agent plans. */
  reads?: readonly string[];
  /** It is given no target, so one call serves every target. */
  ignoresTarget?: boolean;
}

/**
 * Carries out a `call:` step. A bare function takes its parameters from the project's `handlers:`.
 */
export type Handler = TypedHandler["run"] | TypedHandler;

export interface TypedHandler {
  /**
   * The step fails if this gives `false` or `"failed"`. For `"running"` it is called again in the
   * next tick. For a promise the step waits, and a generator is resumed once a tick, with `dt`.
   * Anything else is success.
   */
  run: (call: HandlerCall, ...args: any[]) => unknown;
  /** Is called exactly once, however the call ends. */
  stop?: (call: HandlerCall, reason: Reason, ...args: any[]) => void;
  params?: readonly Exclude<TypeName, "enum">[];
  /** The length of `call.state`. */
  state?: number;
}

/** It is the same object in each tick of a step and in its `stop`, unless a restore came between. */
export interface HandlerCall extends Call {
  /** The length of this tick; 0 for a `stop` between ticks. */
  readonly dt: number;
  /** Since the call began, with this tick. */
  readonly elapsed: number;
  /** In the step's first tick. */
  readonly isFirst: boolean;
  /** Numbers that start at 0, last from tick to tick, and are saved with the world. */
  readonly state: number[];
  /** Aborts if the step ends before it has the handler's result. */
  readonly signal: AbortSignal;
}

/** Estimates the cost still to pay, from the imagined state that `get` reads. */
export type Heuristic = (call: Call, goal: string) => number;

export type Reason =
  | "succeeded"
  | "failed"
  | "interrupted"
  | "target_lost"
  | "reloaded"
  | "despawned";

export type Severity = "note" | "warning" | "error";

export interface Place {
  file: string;
  /** From 1, or 0 where no place is known. */
  line: number;
  /** From 1, in code points. */
  column: number;
}

export interface Diagnostic extends Place {
  severity: Severity;
  /** A stable name, such as "unknown-key". */
  rule: string;
  message: string;
  /** How to fix it; may be empty. */
  help: string;
}

export type ErrorCode =
  | "argument"
  | "memory"
  | "file"
  | "definitions"
  | "unknown_name"
  | "duplicate"
  | "stale"
  | "type"
  | "refused"
  | "not_agent"
  | "busy"
  | "snapshot"
  | "keyed"
  | "freed";

/** Something that the engine refuses. */
export class DeemError extends Error {
  private constructor();
  readonly code: ErrorCode;
  /** The findings of a load that failed; else empty. */
  readonly diagnostics: Diagnostic[];
}

/** It has `Symbol.dispose` wherever TypeScript's library does. */
type Freeable = typeof Symbol extends { readonly dispose: infer Name extends symbol }
  ? Record<Name, () => void>
  : {};

/** Loaded definitions. They never change, and any number of worlds may share them. */
export interface Model extends Freeable {
  /** The warnings of the load. */
  readonly diagnostics: Diagnostic[];
  readonly definitions: Definitions;
  /** A copy of a table's cells, by row and column. A cell with `per` has the keys that are set. */
  table(name: string): Record<string, Record<string, any>>;
  /** Makes a world that holds the model's `entities`. Free it when it is no longer needed. */
  createWorld(options?: WorldOptions): World;
  /** Optional, as the garbage collector does it too. The model's worlds run on. */
  free(): void;
}

export interface Definition extends Place {
  name: string;
  doc: string;
}

export interface Parameter {
  /** Empty for a method's or a handler's. */
  name: string;
  doc: string;
  type: TypeName;
  /** Those of an enum, or a table's rows after "none". */
  values: string[];
  /** The table whose rows it holds. */
  table: string | null;
}

export interface Variable extends Parameter {
  default: Value;
  min: number;
  max: number;
  step: number;
  /** A table, or "entity". */
  per: string | null;
  isShared: boolean;
  isExternal: boolean;
}

export interface AgentType extends Definition {
  extends: string | null;
  actions: string[];
  goals: string[];
  sensors: string[];
}

/** Each kind by name. */
export interface Definitions {
  agents: Record<string, AgentType>;
  variables: Record<string, Definition & Variable>;
  actions: Record<string, Definition & { params: Parameter[] }>;
  goals: Record<string, Definition & { params: Parameter[] }>;
  methods: Record<
    string,
    Definition & { params: Parameter[]; returns: TypeName; isBound: boolean }
  >;
  handlers: Record<string, Definition & { params: Parameter[]; isBound: boolean }>;
  tables: Record<string, Definition & { columns: Variable[] }>;
  sensors: Record<string, Definition>;
  scenarios: Record<string, Definition>;
  profiles: Record<string, Definition>;
  levels: Record<string, Definition>;
  maps: Record<string, Definition>;
}

export interface WorldOptions {
  /** Of every random choice. */
  seed?: number | bigint;
  /** Its own `seed:` is for the tools, and the world keeps the one above. */
  scenario?: string;
  profile?: string;
  navigation?: Navigation;
  /** Entities to make room for at once. The world grows past it. */
  capacity?: number;
  /** Search nodes a tick, for all agents together; by default 20,000. */
  planningBudget?: number;
  /** Decisions a tick. */
  decisionBudget?: number;
  /** Options and considerations that are scored in a tick. */
  thinkingBudget?: number;
  /** Bytes for the searches of all agents together; by default 80 MiB, and at least 4 MiB. */
  plannerMemory?: number;
}

/** The game's path-finding and physics. Each function that is given goes before the world's level. */
export interface Navigation {
  /** Takes one tick of a `move_to` or a `wander`. It gives "running" on the way, and false to fail. */
  move?(move: Move): unknown;
  /** Hears of a move that is given up. */
  cancel?(agent: Entity): void;
  /** May change the random point of a `wander` to somewhere walkable. */
  place?(agent: Entity, point: Vec3): void;
  visible?(span: Span): boolean;
  /** The length of the way on foot, or Infinity if there is none. */
  pathLength?(span: Span): number;
  /** For the points of an `around` domain, whose height it may change. */
  canStand?(agent: Entity, point: Vec3): boolean;
}

export interface Move {
  readonly agent: Entity;
  /** What is followed, or null on the way to a point. */
  readonly target: Entity | null;
  readonly destination: Vec3;
  /** How near counts as there. */
  readonly within: number;
  readonly speed: number;
  readonly dt: number;
  /** In the step's first tick, and in the first after a restore. */
  readonly isFirst: boolean;
  /** Change these two to move and turn the agent. */
  position: Vec3;
  forward: Vec3;
}

export interface Span {
  readonly agent: Entity;
  /** What stands at `to`, or null for a point or an imagined place. */
  readonly target: Entity | null;
  readonly from: Vec3;
  readonly to: Vec3;
}

/** An entity's variables, or a world's shared ones. */
export interface Variables {
  get<T extends Value = any>(variable: string, key?: Key): T;
  /** The value is clamped to the variable's `min` and `max`. */
  set(variable: string, value: Given): void;
  set(variable: string, key: Key, value: Given): void;
  /** The keys whose values differ from the default. */
  keys<T extends Key = any>(variable: string): T[];
}

/** Entities, their variables, and time. */
export interface World extends Variables, Freeable {
  readonly model: Model;
  readonly time: number;
  /** Those of the last tick, led by those that the game caused before it. */
  readonly events: readonly WorldEvent[];
  readonly stats: Stats;

  /** Has agents sense, decide, plan and act. If a callback throws, so does this, at its end. */
  tick(dt: number): void;
  /** Has `listener` hear of such events at the end of each tick. It gives a function to end that. */
  on<Kind extends EventKind>(kind: Kind, listener: (event: WorldEvent<Kind>) => void): () => void;

  spawn(options?: SpawnOptions): Entity;
  /** The living entity of that name. */
  find(name: string): Entity | null;
  /** The living entities, or those with a tag, oldest first. */
  entities(tag?: string): Entity[];

  /** One variable of many entities: an Int32Array for a bool or an int, else a Float32Array. A vec3 takes three items. */
  read(variable: string, entities: readonly Entity[]): Float32Array | Int32Array;
  read<T extends Numbers>(variable: string, entities: readonly Entity[], into: T): T;
  write(variable: string, entities: readonly Entity[], values: ArrayLike<number>): void;

  startScenario(scenario: string): void;
  setLevel(level: string | null): void;
  setProfile(profile: string | null): void;
  /** Reads an influence map. */
  sampleMap(map: string, position: Point): number;

  /** Swaps in another model. Entities and their variables stay. */
  reload(model: Model): Change[];
  /** A snapshot, which deem opens on any platform. */
  save(): Uint8Array<ArrayBuffer>;
  /** Replaces all that is in the world. Under other definitions, it follows the rules of a reload. */
  restore(snapshot: Bytes): Change[];
  /** Adds an agent that {@link Entity.save} saved, as a new entity. */
  restoreAgent(snapshot: Bytes): Entity;
  /** A digest of the whole state. Equal inputs give equal hashes on every platform. */
  hash(): string;

  /** Stops every running handler and frees the world, which the garbage collector does not do. */
  free(): void;
}

export interface SpawnOptions {
  /** A type from `agents`. An entity without one does not think. */
  agent?: string;
  /** No two living entities share one. */
  name?: string;
  /** See {@link Entity.id}. */
  id?: number | null;
  tags?: readonly string[];
  position?: Point;
  /** The first values of its variables. */
  state?: Record<string, Given>;
  data?: unknown;
  /** The agent senses, but decides and plans only when the game asks. */
  passive?: boolean;
}

/** A world gives the same object for an entity each time, so compare them with `===`. */
export interface Entity extends Variables {
  /** The game's own, such as a sprite. It is not saved. */
  data: any;
  /** The game's own number for it, from 1. It is saved, so it tells who is who after a restore. */
  id: number | null;
  readonly world: World;
  /** False once it is despawned, after which all but `data`, `world` and `toString` throws. */
  readonly exists: boolean;
  readonly name: string | null;
  /** Its agent type. */
  readonly type: string | null;
  readonly tags: string[];
  /** Reading gives a copy, so move the entity by assigning a whole point. */
  get position(): Vec3;
  set position(point: Point);

  setTag(tag: string, isPresent?: boolean): void;
  /** Its own profile goes before the world's. */
  setProfile(profile: string | null): void;
  despawn(): void;
  /** Its name, or a label such as "guard#12". */
  toString(): string;

  // The rest is for agents.
  readonly activity: Activity;
  /** Scores every option as things stand, and changes nothing. */
  decide(): Decision;
  /** Plans for one of its goals, and changes nothing. */
  plan(goal: string, options?: PlanOptions): Plan;
  /** All that it is doing and sensing. */
  inspect(): Inspection;

  // A callback cannot call these five.
  /** Has it carry out an action or a goal, ahead of its own options. */
  command(option: string, ...args: Given[]): void;
  /** Ends all that it does. */
  interrupt(): void;
  pause(): void;
  resume(): void;
  become(type: string): void;
  /** Tells one of its sensors of an entity. */
  sense(sensor: string, target: Entity): void;
  /** Has it think in the next tick. */
  wake(): void;
  /** At 0.25 it thinks and senses a quarter as often, and at 0 it sleeps. */
  setDetail(detail: number): void;
  save(): Uint8Array<ArrayBuffer>;
}

export type EventKind =
  | "start"
  | "stop"
  | "plan"
  | "no_plan"
  | "goal_end"
  | "emit"
  | "spawn"
  | "despawn"
  | "ask"
  | "accept"
  | "ask_end"
  | "learn"
  | "profile"
  | "become";

export type WorldEvent<Kind extends EventKind = EventKind> = Kind extends "profile"
  ? EventAbout<Kind, Entity | null>
  : EventAbout<Kind, Entity>;

/** The fields that its kind does not use are null, 0 or empty. */
interface EventAbout<Kind, Subject> {
  kind: Kind;
  time: number;
  /** Whom it is about. It is null only where the whole world takes a profile. */
  entity: Subject;
  /** The agent type of `entity`, and where it stood. */
  type: string | null;
  position: Vec3;
  /** The action, goal, emitted event, profile or type. For a spawn or a despawn, the entity's own. */
  name: string;
  args: any[];
  target: Entity | null;
  targetPosition: Vec3 | null;
  /** What the action or goal runs inside. */
  parent: string | null;
  /** The action whose step made an emit. */
  action: string | null;
  /** Those that the action or goal runs on. */
  channels: string[];
  reason: Reason | null;
  /** What went wrong, for people. */
  detail: string;
  /** Of a plan. */
  steps: Step[];
  /** Of a plan, or the factor that was learnt. */
  cost: number;
  /** Of a spawn or a despawn. */
  tags: string[];
  /** The agent whose `spawn:` step made `entity`. */
  spawner: Entity | null;
  /** Which way the entity of a spawn or a despawn faced. */
  forward: Vec3 | null;
}

export interface Step {
  name: string;
  args: any[];
  cost: number;
}

/** The innermost action on the channel `main`, and the goal nearest around that. */
export interface Activity {
  action: string | null;
  goal: string | null;
  target: Entity | null;
  /** The action's place in the plan, from 0. */
  step: number;
  stepCount: number;
  isPlanning: boolean;
  isPaused: boolean;
}

export interface Decision {
  /** For the channel `main`. */
  pick: Option | null;
  /** In the agent's order. A group's options follow it. */
  options: Option[];
}

export interface Option {
  name: string;
  args: any[];
  isGoal: boolean;
  score: number;
  priority: number;
  tier: number;
  /** How many groups it is inside. */
  depth: number;
  isPicked: boolean;
  isRunning: boolean;
  /** Why it is out of the running, such as "cooldown" or "requires". */
  dropped: string | null;
  /** The false condition, or the consideration that gave 0. */
  detail: string;
  considerations: { name: string; input: number; normalized: number; score: number }[];
}

/** What is left out follows the agent's `planner:` settings. */
export interface PlanOptions {
  /** The goal's; by default those that score best. */
  args?: readonly Given[];
  quality?: "cheapest" | "good";
  direction?: "auto" | "forward" | "backward";
  heuristic?: string;
  weight?: number;
  maxSteps?: number;
  maxNodes?: number;
}

export interface Plan {
  /** At "limit" the search gave up, and there may be a plan. */
  outcome: "found" | "impossible" | "limit";
  args: any[];
  steps: Step[];
  cost: number;
  isCheapest: boolean;
  /** Why there is none. A line explains the last one of smaller depth. */
  why: (Place & { text: string; depth: number })[];
}

export interface Inspection {
  /** The running goals and actions. Each is followed by those that run inside it. */
  stack: Frame[];
  senses: Percept[];
}

export interface Frame {
  name: string;
  args: any[];
  isGoal: boolean;
  depth: number;
  channels: string[];
  /** It has ended, and waits for the steps of an `on_exit`. */
  isLeaving: boolean;
  /** A goal's, and the place in it of the running action. */
  plan: Step[];
  step: number;
}

export interface Percept {
  sensor: string;
  entity: Entity;
  /** False if it is only remembered. */
  isSensed: boolean;
  /** Since it was lost. */
  age: number;
  /** Where it was last sensed. */
  position: Vec3;
}

/** A difference between two models. */
export interface Change {
  /** Such as "added", "removed", "edited" or "clamped". */
  kind: string;
  severity: Severity;
  section: string;
  name: string;
  /** Of the values or agents that it touched. */
  count: number;
  message: string;
}

/** The first three are of this moment, and the rest are totals. */
export interface Stats {
  entities: number;
  agents: number;
  planning: number;
  ticks: number;
  looks: number;
  decisions: number;
  deferred: number;
  searches: number;
  nodes: number;
  actions: number;
}

export {};
