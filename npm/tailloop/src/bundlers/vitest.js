// Vitest counts the statements, branches and functions that a source map leads back to the source.

import { withoutGenerated } from "../coverage/map.js";
import { rollupLike } from "./rollup-like.js";

/** @param {import("../../types/index.js").PluginOptions} [options] */
export function forVitest(options) {
  /** @type {{ config: { coverage: { enabled: boolean } } } | undefined} */
  let vitest;
  const isCounting = () => Boolean(vitest?.config.coverage.enabled);
  const watcher = {
    name: "tailloop:vitest",
    configureVitest: (/** @type {{ vitest: typeof vitest }} */ context) =>
      void (vitest = context.vitest),
  };
  return [
    watcher,
    ...rollupLike(options, { applies: () => !isCounting() }),
    // A loop with types has branches that exist only for the type checker.
    ...rollupLike(options, { applies: isCounting, afterCompilers: true, finish: withoutGenerated }),
  ];
}
