// Nuxt builds its server with Nitro, which runs Rollup and takes none of Vite's plugins.

import { createRequire } from "node:module";
import { join, normalize, sep } from "node:path";
import { pathToFileURL } from "node:url";

import { rollupLike } from "./rollup-like.js";

/**
 * Gives a Vite plugin that adds tailloop to Nitro, if it finds itself in Nuxt.
 *
 * @param {import("../../types/index.js").PluginOptions} [options]
 */
export function joinNitro(options) {
  // Nuxt runs Vite for the browser and for the server.
  const joined = new WeakSet();
  return {
    name: "tailloop:nuxt",
    /** @param {{ root: string, plugins: { name?: string }[] }} config */
    async configResolved({ root, plugins }) {
      const nuxt =
        plugins.some(({ name }) => name?.startsWith("nuxt:")) && (await runningNuxt(root));
      if (!nuxt || joined.has(nuxt)) return;
      joined.add(nuxt);
      // What Vite has built is looped already, and has lost any `@notailrec`.
      const built = normalize(nuxt.options.buildDir + sep);
      nuxt.hook("nitro:build:before", (/** @type {any} */ nitro) => {
        const config = (nitro.options.rollupConfig ??= {});
        const own = rollupLike(options, { applies: (path) => !normalize(path).startsWith(built) });
        config.plugins = [...own, config.plugins ?? []].flat();
      });
    },
  };
}

/** @param {string} root */
async function runningNuxt(root) {
  try {
    const kit = createRequire(join(root, "index.js")).resolve("nuxt/kit");
    return (await import(pathToFileURL(kit).href)).tryUseNuxt();
  } catch {
    // Other tools borrow Nuxt's plugins.
  }
}
