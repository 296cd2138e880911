// The entry "deem". For these three functions, `allowUnbound` is true by default.
import type { Diagnostic, LoadOptions, Place, Project } from "./types.js";

export * from "./types.js";

/** Finds errors, and what loads but will misbehave, as `deem lint` does. */
export function lint(project: Project, options?: LoadOptions): Promise<Diagnostic[]>;

/** Runs the project's `tests:`, as `deem test` does. It rejects as `load` does. */
export function test(project: Project, options?: TestOptions): Promise<TestResult[]>;

export interface TestOptions extends LoadOptions {
  /** Runs only the tests whose names hold this. */
  filter?: string | RegExp;
}

export interface TestResult extends Place {
  name: string;
  passed: boolean;
  failures: (Place & { message: string })[];
}

/** Makes one file of a project, which "deem/runtime" and native deem load without a parser. */
export function pack(project: Project, options?: PackOptions): Promise<Uint8Array<ArrayBuffer>>;

export interface PackOptions extends LoadOptions {
  /** Leaves out places, each `doc`, the tests and the linter's settings. */
  strip?: boolean;
}
