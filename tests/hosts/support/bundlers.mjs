// One way to drive each bundler: `(folder, options)` builds `entry` into out/main.cjs, gives the
// warnings, and rejects with all that the bundler would show.
import { join } from "node:path";
import { load } from "./project.mjs";

export const tailloop = async (name, options) => (await load(`tailloop/${name}`)).default(options);

async function vite(root, { entry, minify = false, options, plugins = [] }) {
  const { build } = await load("vite");
  const warnings = [];
  await build({
    root,
    logLevel: "silent",
    plugins: [await tailloop("vite", options), ...plugins],
    ssr: { noExternal: true },
    build: {
      ssr: entry,
      outDir: "out",
      minify,
      sourcemap: true,
      rolldownOptions: {
        output: { format: "cjs", entryFileNames: "main.cjs" },
        onwarn: ({ message }) => warnings.push(message),
      },
    },
  });
  return warnings;
}

const rollupLike = (name) => async (folder, { entry, minify = false, options, plugins = [], config }) => {
  const warnings = [];
  const output = { file: join(folder, "out/main.cjs"), format: "cjs", sourcemap: true };
  if (name === "rolldown") output.minify = minify;
  else if (minify) output.plugins = [(await load("@rollup/plugin-terser")).default()];
  try {
    const bundle = await (await load(name))[name]({
      input: join(folder, entry),
      plugins: [queries, name === "rollup" && typescript, ...plugins, await tailloop(name, options)],
      onwarn: ({ message }) => warnings.push(message),
      ...config,
    });
    await bundle.write(output);
    await bundle.close();
  } catch (error) {
    // Rollup's command line prints the frame under the message.
    throw name === "rollup" ? new Error(`${error.message}\n${error.frame}`) : error;
  }
  return warnings;
};

const queries = {
  name: "queries",
  resolveId: (id, importer) => (/[?#]/.test(id) ? join(importer, "..", id) : null),
  load(id) {
    return /[?#]/.test(id) ? this.fs.readFile(id.split(/[?#]/)[0], { encoding: "utf8" }) : null;
  },
};

const typescript = {
  name: "typescript",
  async transform(code, id) {
    if (!/\.(tsx?|jsx)$/.test(id)) return null;
    return (await load("esbuild")).transform(code, { loader: "tsx", sourcemap: true });
  },
};

const webpackLike = (name, module, typescriptRule) => async (context, settings) => {
  const { entry, minify = false, options, rules = [typescriptRule], withPlugin = true, plugins = [], config } = settings;
  const compiler = (await load(module)).default({
    context,
    entry: `./${entry}`,
    mode: "production",
    target: "node",
    devtool: "source-map",
    optimization: { minimize: minify },
    output: { path: join(context, "out"), filename: "main.cjs" },
    module: { rules },
    plugins: withPlugin ? [await tailloop(name, options), ...plugins] : [],
    ...config,
  });
  const stats = await new Promise((resolve, reject) =>
    compiler.run((error, stats) => compiler.close(() => (error ? reject(error) : resolve(stats)))),
  );
  if (stats.hasErrors()) throw new Error(stats.toString("errors-only"));
  return stats.toJson("errors-warnings").warnings.map(({ message }) => message);
};

async function esbuild(absWorkingDir, { entry, minify = false, options, plugins = [], loader }) {
  const { warnings } = await (await load("esbuild")).build({
    absWorkingDir,
    entryPoints: [entry],
    outfile: "out/main.cjs",
    bundle: true,
    platform: "node",
    sourcemap: true,
    logLevel: "silent",
    minify,
    loader,
    plugins: [await tailloop("esbuild", options), ...plugins],
  });
  return warnings.map(({ text }) => text);
}

export const bundlers = {
  vite,
  rollup: rollupLike("rollup"),
  rolldown: rollupLike("rolldown"),
  webpack: webpackLike("webpack", "webpack", { test: /\.tsx?$/, loader: "ts-loader" }),
  rspack: webpackLike("rspack", "@rspack/core", { test: /\.tsx?$/, loader: "builtin:swc-loader", options: { jsc: { parser: { syntax: "typescript", tsx: true } } } }),
  esbuild,
};
