// The entry "deem/studio". Import all of deem from it: a studio works only with its own worlds.
import type { Project, World } from "./types.js";

export * from "./types.js";

export interface StudioOptions {
  /** Where the page is shown. Without it a window is opened, so call `attachStudio` from a click. */
  frame?: HTMLIFrameElement;
  /** The texts that the world's model was loaded from. Without them the studio only watches. */
  project?: Project;
  /** Is given the files that the page has saved, by name. They are written nowhere else. */
  onSave?: (files: Record<string, string>) => void;
  /** As it was given to `load`. */
  allowUnbound?: boolean;
  /** Where the package's studio.html is served, if a bundler has not taken it along. */
  page?: string | URL;
}

export interface Studio {
  /** The world on show. Set it when the game makes another. */
  world: World;
  /**
   * Call it once a frame, and advance the game by what it gives in place of `dt`: 0 while the page
   * has paused it. A page that is closed lets go after 5 seconds.
   */
  pace(dt: number): number;
  /**
   * Gives the studio other texts, and has the world run them. False if they have errors, which the
   * page then lists while the world goes on as it was.
   */
  reload(project: Project): Promise<boolean>;
  /** Detaches it. The world keeps the definitions that it runs. */
  free(): void;
  [Symbol.dispose](): void;
}

/** Shows a world in the studio's page, which can then pause it, look back and tune it. */
export function attachStudio(world: World, options?: StudioOptions): Promise<Studio>;
