/** `"all"`: every function that is provably safe to loop. `"annotated"`: only marked ones. */
export type Mode = "all" | "annotated";

export interface Options {
  /** Names the file in errors and maps. Its extension picks JavaScript (with JSX) or TypeScript. */
  filename?: string | undefined;
  /** `"all"` by default. */
  mode?: Mode | undefined;
  /** Off by default. `"changed"` makes a map only if the code changes. */
  sourceMap?: boolean | "changed" | undefined;
}

export interface Result {
  code: string;
  /** Present if `sourceMap` asks for it. */
  map: SourceMap | null;
  changed: boolean;
  /** Worked out when it is first read, which takes a second pass. */
  functions: RecursiveFunction[];
}

export interface Explanation {
  /** Also those that recurse as a callback, as a getter or through a wrapper. */
  functions: RecursiveFunction[];
  /** The functions that call one another, which tailloop leaves as they are. */
  cycles: { members: (Location & { name: string })[] }[];
  /** The broken markers, which `transform` would throw for. */
  errors: Diagnostic[];
}

export interface SourceMap {
  version: 3;
  sources: string[];
  sourcesContent: string[];
  names: string[];
  mappings: string;
}

/** A place in the source. Both count from 1, the column in UTF-16 code units. */
export interface Location {
  line: number;
  column: number;
}

/** A function that calls itself, or may. */
export interface RecursiveFunction extends Location {
  name: string;
  /** It carries `@tailrec` or `@stacksafe`. */
  marked: boolean;
  /** Which of the two. If it has both, `@tailrec` counts. */
  marker: "@tailrec" | "@stacksafe" | null;
  /** At least one of its calls became a jump, or waits on the heap. */
  looped: boolean;
  form: "inline" | "stepped" | "stacksafe" | null;
  /** It is not looped, and `@tailrec` would loop it without an error. */
  markerWouldLoop: boolean;
  /** None of its recursion still takes stack. */
  bounded: boolean;
  /** A marker that would be accepted, and would take every self call off the stack. */
  suggestedMarker: "@tailrec" | "@stacksafe" | null;
  /** Each of its calls may well go to another function of that name. */
  mayOnlyDelegate: boolean;
  calls: Call[];
}

/** A self call, and what became of it. */
export interface Call extends Location {
  looped: boolean;
  /** Why it is still a call. */
  reason: Diagnostic | null;
}

/** A reason or an error. */
export interface Diagnostic extends Location {
  /** Stable, such as `"syntax"`. */
  code: string;
  message: string;
  /** What stands in the way. */
  cause: (Location & { message: string }) | null;
  help: string | null;
}

/** What `transform` throws for a file. `code`, `line` and `column` are the first diagnostic's. */
export interface TransformError extends Error, Location {
  file: string;
  code: string;
  /** The code frames as plain text; empty if the fault has no place in the file. */
  frame: string;
  diagnostics: Diagnostic[];
}

/** The options of the bundler plugins. */
export interface PluginOptions {
  /** The files to transform, of those that are JavaScript or TypeScript. All by default. */
  include?: Patterns | undefined;
  /** The files to leave. By default node_modules, unless `include` names it. */
  exclude?: Patterns | undefined;
  /** `"all"` by default. */
  mode?: Mode | undefined;
}

/** Globs from the working directory, or regular expressions. They see a path without its query. */
export type Patterns = string | RegExp | ReadonlyArray<string | RegExp> | null;

/**
 * Turns the self tail calls in `code` into loops.
 *
 * @throws {TransformError} for bad syntax, a file past a limit, or a broken marker.
 */
export function transform(code: string, options?: Options): Result;

/**
 * Says what `transform` would do and why, and finds the recursion that it leaves.
 *
 * @throws {TransformError} for bad syntax, or a file past a limit.
 */
export function explain(code: string, options?: Omit<Options, "sourceMap">): Explanation;

/**
 * Loads the WebAssembly module. Browsers and workers await it before `transform`; Node need not.
 *
 * @param wasm tailloop.wasm, if it is not where the package keeps it: a URL, a `Response`, its
 * bytes or a `WebAssembly.Module`.
 */
export function init(wasm?: string | object): Promise<void>;
