// The part of the protocol that changes files. protocol.d.ts lists the routes.

import type { Place } from "./protocol";

/** Comes with the answer to a request that wrote files. */
export interface Written {
  /** What the files lost by it, such as their hard links. */
  notices?: string[];
}

export interface EditStatus extends Written {
  /** The ids of the settings that are changed but not saved. */
  unsaved: string[];
  /** Values that were also changed on disk, in another way. Nothing is saved while there are any. */
  conflicts: Conflict[];
  /** The file of the first of those. */
  conflict: string | null;
  /** The unsaved step that `back` or `forward` would take. These come before `undo` and `redo`. */
  back: string | null;
  forward: string | null;
  /** What undo and redo would change, such as "the curve of `ammo_is_low`". */
  undo: string | null;
  redo: string | null;
}

export interface Conflict {
  setting: string;
  label: string; // such as "the priority of goal `survive`"
  file: string;
  part: string; // such as "`value` of key 2"; empty for the whole value
  /** In YAML, or null for what is not written. */
  mine: string | null;
  theirs: string | null;
  /**
   * Why the change does not fit the files at all: its setting is gone or cannot be told from
   * another, its curve was rescaled, or they would not load.
   */
  obstacle: string | null;
  gone: boolean;
}

/** A value of a file that the studio can change. Its id follows where it is defined. */
export interface Setting<Value> {
  id: string;
  value: Value;
  place: Place; // of the value, or of its owner if it is left out
  users: string[]; // all that an edit would change, such as "guard: shoot"
}

export interface Consideration {
  name: string;
  doc: string;
  input: string;
  bookends: Setting<[number, number] | null>;
  written_bookends: Bookends | null;
  curve: Setting<Curve>;
  /** The curve that any names lead to, as it is written there. */
  written_curve: Exclude<Curve, string>;
  /** What the curve is made of, also if it is given by name. One of the two is null. */
  keys: CurveKey[] | null; // with the slopes that the engine chose
  shape: ShapeCurve | null;
  /** The scores of evenly spaced inputs from `span[0]` to `span[1]`. */
  span: [number, number];
  samples: number[];
}

/** A string names a constant. */
export type Bookends = [number | string, number | string];

/** As definition files write it. A string names a preset or an entry of `curves`. */
export type Curve = string | KeyCurve | KeyCurve["keys"] | ShapeCurve;

export interface KeyCurve {
  keys: (CurveKey | number[])[];
  between?: "linear" | "smooth" | "step";
}

/** `time` is the input after the bookends. ".inf" is the slope of a jump. */
export interface CurveKey {
  time: number;
  value: number;
  in_slope?: number | ".inf";
  out_slope?: number | ".inf";
  in_weight?: number;
  out_weight?: number;
}

export interface ShapeCurve {
  shape: "linear" | "polynomial" | "logistic" | "logit" | "normal" | "sine";
  slope?: number;
  exponent?: number;
  x_shift?: number;
  y_shift?: number;
}

/** As they are written, in the project's axes. */
export interface WallEnds {
  from: number[];
  to: number[];
}

export type SettingValue = Curve | Bookends | WallEnds | number;

export type EditCommand =
  // Takes effect in the world at once, but is not written. With `from`, only the parts that differ
  // from that are changed. Steps in a row with one `gesture` are undone together.
  | { command: "set"; setting: string; value: SettingValue; from?: unknown; gesture?: string }
  // The same, for leaving a value unwritten.
  | { command: "clear"; setting: string; from?: unknown; gesture?: string }
  // Discards the change to one setting.
  | { command: "unset"; setting: string }
  // Ends conflicts: all, one setting's, or one part's. `keep` is for what was set, and `yield` for
  // what the file has. A change whose setting is gone is discarded by both. A rescaled curve and
  // its bookends are decided together.
  | { command: "keep" | "yield"; setting?: string; part?: string }
  // Undo and redo for all of the above, and for `discard`.
  | { command: "back" | "forward" }
  // `save` writes what was set. Undo and redo go from save to save, and write the files too.
  | { command: "save" | "discard" | "undo" | "redo" };
