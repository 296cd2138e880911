// A designer's questions. They are part of the protocol: see protocol.d.ts.
//
//   GET  /api/why?id=ID&option=OPTION   Why
//   GET  /api/sweep?id=ID&x=NAME&y=NAME Sweep; without `x` or `y`, the server chooses
//   GET  /api/diff                      Diff, of the unsaved changes
//   POST /api/try     TryCommand        Status
//   POST /api/tune    {}                Tuning; it changes nothing
//
// `why` and `sweep` are asked of a copy of the world. With `time`, that is the world of that moment:
// exactly in a sandbox, and beside a game the last copy that was kept before it.
import type { Id, Phrase, Place, SettingValue } from "./protocol.js";

export interface Change {
  name: string; // as `--set` or `--method` takes it
  is_method: boolean;
  from: string;
  to: string;
}

export interface Why {
  time: number; // of the world that was asked
  picked: boolean;
  picks: string;
  reasons: { depth: number; text: string; place: Place | null }[];
  ways: Change[][]; // the smallest first
}

/** Pauses, and sets values. With `time`, a sandbox first goes back to that moment. */
export interface TryCommand {
  id: Id;
  time?: number;
  set: Record<string, string | null>; // null lets go of a method
}

export interface Axis {
  name: string;
  low: string;
  high: string;
  cells: number;
  here: number; // the agent's place, in cells from the middle of the first
}

export interface Sweep {
  time: number;
  inputs: string[]; // that can be an axis
  x: Axis | null;
  y: Axis | null;
  outcomes: Phrase[][]; // each has the pick of every channel
  rows: [outcome: number, cells: number][][]; // from the lowest y
}

export interface Difference {
  type: string;
  agent: string;
  scenario: string | null;
  at: number;
  set: string[];
  method: string[];
  goal: string | null;
  old: string;
  new: string;
}

export interface Diff {
  differences: Difference[];
  shares: { scenario: string | null; type: string; name: string; old: number; new: number }[];
  remarks: string[]; // changes that no example shows
  is_whole: boolean; // false if time ran out
}

export interface Tuning {
  passed: number;
  failing: string[];
  not_run: string[]; // as time ran out
  conflict: string[]; // tests that pull against each other
  edits: { setting: string; label: string; from: SettingValue | null; value: SettingValue }[];
  is_whole: boolean;
}
