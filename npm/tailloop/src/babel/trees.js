// Parses, prints and replaces one file's tree with the user's own Babel.

/**
 * @import * as core from "@babel/core"
 * @typedef {core.types.Node} Node
 * @typedef {core.types.File} Tree
 * @typedef {typeof core & core.ConfigAPI & { addExternalDependency(path: string): void }} Babel
 * @typedef {Omit<core.BabelFile, "inputMap"> & { inputMap: object | null }} File
 */

/** Or the user's configuration would run again, this plugin included. */
const ALONE = { configFile: false, babelrc: false, browserslistConfigFile: false };

/** Babel has taken such a comment out of the first tree, and writes its own. */
const MAP_LINK = /^[@#]\s+sourceMappingURL=/;

export class Trees {
  /**
   * @param {Babel} babel
   * @param {File} file
   */
  constructor(babel, file) {
    this.babel = babel;
    this.types = babel.types;
    this.file = file;
  }

  /** The extension for the language that Babel reads, which need not be that of the file's name. */
  get extension() {
    const names = this.#syntaxPlugins.map((plugin) => [plugin].flat()[0]);
    if (!names.includes("typescript")) return ".js";
    return names.includes("jsx") ? ".tsx" : ".ts";
  }

  get #syntaxPlugins() {
    return this.file.opts.parserOpts?.plugins ?? [];
  }

  /** @param {string} code */
  parse(code) {
    const { filename, parserOpts } = this.file.opts;
    const { sourceType } = this.file.ast.program;
    // Another parser may have made the first tree, and needed no plugin for JSX.
    const plugins = [...this.#syntaxPlugins];
    if (this.extension === ".js") plugins.push("jsx");
    const options = { ...ALONE, filename, parserOpts: { ...parserOpts, sourceType, plugins } };
    return /** @type {Tree} */ (this.babel.parseSync(code, options));
  }

  /** The file's tree as text, in which each node keeps its line. */
  print() {
    const options = { ...ALONE, retainLines: true, compact: false };
    return this.babel.transformFromAstSync(this.file.ast, undefined, options)?.code ?? "";
  }

  /**
   * Calls `visit` on each node, parents first.
   *
   * @param {Node} root
   * @param {(node: Node) => void} visit
   */
  walk(root, visit) {
    // Babel would read a result as an order to stop.
    this.types.traverseFast(root, (node) => void visit(node));
  }

  /** @param {Tree} tree */
  replace(tree) {
    const { ast, opts, scope } = this.file;
    const hasLink = tree.comments?.some(({ value }) => MAP_LINK.test(value));
    if (hasLink && Object(opts).inputSourceMap !== false) this.walk(tree, dropMapLinks);
    const { body, directives, innerComments } = tree.program;
    Object.assign(ast.program, { body, directives, innerComments });
    ast.comments = tree.comments;
    scope.crawl();
  }
}

/** @param {Node} node */
function dropMapLinks(node) {
  for (const key of /** @type {const} */ (["leadingComments", "trailingComments"])) {
    if (node[key]) node[key] = node[key].filter(({ value }) => !MAP_LINK.test(value));
  }
}
