// The tools that users run after tailloop, or around it.
import { join } from "node:path";
import babel from "@babel/core";
import presetEnv from "@babel/preset-env";
import swc from "@swc/core";
import esbuild from "esbuild";
import { minify_sync as minify } from "terser";
import ts from "typescript";
import { transformAll } from "./batch.mjs";
import { ROOT } from "./cli.mjs";
import { withoutMarkers } from "./fixtures.mjs";
import { compile, JSX } from "./typescript.mjs";

const PLUGIN = join(ROOT, "npm/swc-plugin-tailloop/swc_plugin_tailloop.wasm");

const isTypeScript = (name) => /\.[cm]?tsx?$/.test(name);

/** For tools that read only JavaScript. */
const stripped = ({ name, source }) => (/\.[cm]?js$/.test(name) ? source : compile(name, source).code);

function bySwc({ name, source, module }, { plugins, runPluginFirst, ...jsc }) {
  const parser = isTypeScript(name)
    ? { syntax: "typescript", tsx: name.endsWith("x"), decorators: true }
    : { syntax: "ecmascript", jsx: true };
  const transform = { decoratorVersion: "2022-03", react: { pragma: JSX.factory, pragmaFrag: JSX.fragment } };
  const experimental = { plugins, runPluginFirst, cacheRoot: join(ROOT, "target/swc") };
  return swc.transformSync(source, { filename: name, isModule: module, swcrc: false, jsc: { parser, transform, experimental, ...jsc } }).code;
}

function byBabel(file) {
  const presets = [[presetEnv, { modules: false }]];
  const sourceType = file.module ? "module" : "script";
  return babel.transformSync(stripped(file), { presets, sourceType, configFile: false, babelrc: false, browserslistConfigFile: false }).code;
}

function byEsbuild({ name, source }) {
  const loader = isTypeScript(name) ? name.replace(/.*\.[cm]?/, "") : "jsx";
  const jsx = { jsxFactory: JSX.factory, jsxFragment: JSX.fragment };
  return esbuild.transformSync(source, { target: "es2020", loader, logLevel: "silent", ...jsx }).code;
}

function byTsc({ name, source }, options) {
  const { code, errors } = compile(name, source, options);
  if (errors.length > 0) throw new Error(errors.join("\n"));
  return code;
}

/** Compiles each file, with `undefined` for one that the tool refuses. */
const each = (tool) => (files) =>
  files.map((file) => {
    try {
      return tool(file);
    } catch {
      return undefined;
    }
  });

/** A tool that reads the CLI's output. */
const later = (tool) => ({
  alone: each(tool),
  withTailloop: (files) => each(tool)(files.map((file) => ({ ...file, source: file.output }))),
});

const withPlugin = (settings) => ({
  alone: each((file) => bySwc(file, settings)),
  withTailloop: each((file) => bySwc(file, { ...settings, plugins: [[PLUGIN, {}]] })),
});

/** `--target es5` leaves JSX as it is. */
function toEs5(files, flags) {
  const codes = transformAll(files, ["--target", "es5", ...flags]);
  return codes.map((code, index) => (code && files[index].name.endsWith("x") ? compile("main.jsx", code).code : code));
}

/**
 * Each build takes files, as `{ name, source, output, module }` where `output` is the CLI's, and gives
 * JavaScript for each: `alone` without tailloop, and `withTailloop`.
 */
export const BUILDS = {
  "swc es5": later((file) => bySwc(file, { target: "es5" })),
  babel: later(byBabel),
  "tsc es5": later((file) => byTsc(file, { target: ts.ScriptTarget.ES5, downlevelIteration: true })),
  "tsc es2020": later((file) => byTsc(file, { target: ts.ScriptTarget.ES2020, useDefineForClassFields: true })),
  "esbuild es2020": later(byEsbuild),
  // Tests find the depth at which a twin takes over by its name.
  terser: later((file) => minify(stripped(file), { module: file.module, mangle: { reserved: file.source.match(/\b(?:_outerD|d)epth\w*/g) ?? [] } }).code),
  "swc minify": later((file) => bySwc(file, { target: "esnext", minify: { compress: { toplevel: false }, mangle: false } })),
  "--target es5": {
    alone: (files) => toEs5(files.map((file) => ({ ...file, source: withoutMarkers(file.source) })), ["--mode", "annotated"]),
    withTailloop: (files) => toEs5(files, []),
  },
  plugin: withPlugin({ target: "esnext" }),
  "plugin first": withPlugin({ target: "esnext", runPluginFirst: true }),
  "plugin es5": withPlugin({ target: "es5" }),
};
