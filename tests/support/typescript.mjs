// Checks, reads and compiles TypeScript and JSX with the TypeScript compiler.
import ts from "typescript";

export const JSX = { factory: "h", fragment: "Fragment" };

const OPTIONS = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  jsx: ts.JsxEmit.React,
  jsxFactory: JSX.factory,
  jsxFragmentFactory: JSX.fragment,
  removeComments: true,
};
const GLOBALS = `declare const DEPTH: number;
  declare const console: { log(...values: unknown[]): void };
  declare function watch<T>(name: string, value: T): T;
  declare function afterCollection(then: () => void): void;
  declare function level(): void;
  declare function measure(descend: () => void): void;`;

const libraries = new Map();

/** Checks that many projects add to `--strict`. The two for unused names excuse different ones. */
export const LINTS = [
  { noUnusedLocals: true },
  { noUnusedParameters: true, noImplicitReturns: true, allowUnreachableCode: false, noFallthroughCasesInSwitch: true },
];

/** Gives the errors of `tsc --strict` for each `{ name, source }`, all checked in one program. */
export function typeErrors(files, changes = {}) {
  const paths = files.map(({ name }, index) => `/${index}/${name}`);
  const sources = new Map([["/globals.d.ts", GLOBALS], ...files.map(({ source }, index) => [paths[index], source])]);
  const options = {
    ...OPTIONS,
    strict: true,
    noEmit: true,
    lib: ["lib.es2022.d.ts", "lib.esnext.disposable.d.ts"],
    types: [],
    moduleDetection: ts.ModuleDetectionKind.Force,
    ...changes,
  };
  const host = { ...ts.createCompilerHost(options) };
  host.getSourceFile = (path, version) => {
    if (sources.has(path)) return ts.createSourceFile(path, sources.get(path), version);
    if (!libraries.has(path)) libraries.set(path, ts.createSourceFile(path, ts.sys.readFile(path), version));
    return libraries.get(path);
  };
  const program = ts.createProgram([...sources.keys()], options, host);
  return paths
    .map((path) => program.getSourceFile(path))
    .map((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(describe));
}

/** Gives the JavaScript for a file, and its syntax errors. */
export function compile(name, source, changes = {}) {
  const options = { fileName: name, compilerOptions: { ...OPTIONS, ...changes }, reportDiagnostics: true };
  const { outputText, diagnostics } = ts.transpileModule(source, options);
  return { code: outputText, errors: diagnostics.map(describe) };
}

/** The text of every comment, without its delimiters. */
export function comments(name, source) {
  const found = new Map();
  const text = [];
  (function visit(node) {
    if (ts.isJSDoc(node)) return;
    if (ts.isJsxText(node)) return void text.push(node);
    const ranges = [ts.getLeadingCommentRanges(source, node.pos), ts.getTrailingCommentRanges(source, node.pos)];
    for (const { pos, end, kind } of ranges.flatMap((some) => some ?? [])) {
      found.set(pos, source.slice(pos + 2, kind === ts.SyntaxKind.MultiLineCommentTrivia ? end - 2 : end));
    }
    node.getChildren().forEach(visit);
  })(ts.createSourceFile(name, source, ts.ScriptTarget.Latest, true));
  return [...found].filter(([at]) => !text.some(({ pos, end }) => pos <= at && at < end)).map(([, value]) => value);
}

function describe({ file, start, code, messageText }) {
  const line = file.getLineAndCharacterOfPosition(start).line + 1;
  return `line ${line}: TS${code} ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
}
