// The Babel plugin. Before any plugin visits a file, it swaps the tree for that of the looped text.

import { checkOptions, MODES } from "../api/options.js";
import { isTransformError, messageWithFrame } from "../build/transform-file.js";
import { MANIFEST, VERSION } from "../build/version.js";
import { countAsWritten, isCounted } from "./istanbul/index.js";
import { loopFile } from "./loop.js";
import { relocate } from "./relocate.js";
import { Trees } from "./trees.js";

/** @import { Babel, File } from "./trees.js" */

/** @type {typeof import("../../types/babel.js").default} */
const tailloop = (/** @type {Babel} */ babel, options = {}) => {
  if (!babel?.assertVersion) {
    throw new TypeError('tailloop: Babel calls this plugin; list it as "module:tailloop/babel"');
  }
  babel.assertVersion("^7.17.0 || ^8.0.0");
  checkOptions(options, { mode: MODES });
  // babel-loader's cache watches this file.
  babel.cache.using(() => VERSION);
  babel.addExternalDependency(MANIFEST);

  /** @type {WeakMap<File, () => void>} */
  const cleanUps = new WeakMap();
  return {
    name: "tailloop",
    // Not `parserOverride`: only one plugin may have that, and Metro hands Babel a tree.
    pre(/** @type {File} */ file) {
      const trees = new Trees(babel, file);
      try {
        const change = loopFile(trees, options.mode);
        if (!change) return;
        const tree = trees.parse(change.looped.code);
        const origins = relocate(trees, tree, change.looped);
        if (isCounted(file)) cleanUps.set(file, countAsWritten(trees, tree, change, origins));
        trees.replace(tree);
      } catch (error) {
        throw isTransformError(error) ? new SyntaxError(messageWithFrame(error)) : error;
      }
    },
    post: (/** @type {File} */ file) => cleanUps.get(file)?.(),
    visitor: {},
  };
};

// babel-jest's cache key is Babel's configuration as JSON, in which a function is otherwise nothing.
Object.assign(tailloop, { toJSON: () => `tailloop@${VERSION}` });

export { tailloop as default, tailloop as "module.exports" };
