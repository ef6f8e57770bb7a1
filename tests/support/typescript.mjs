// Checks, reads and compiles TypeScript and JSX with the TypeScript compiler.
import ts from "typescript";

const OPTIONS = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  jsx: ts.JsxEmit.React,
  jsxFactory: "h",
  jsxFragmentFactory: "Fragment",
  removeComments: true,
};
const GLOBALS = "declare const DEPTH: number; declare const console: { log(...values: unknown[]): void };";

/** Gives the errors of `tsc --strict` for each `{ name, source }`, all checked in one program. */
export function typeErrors(files) {
  const paths = files.map(({ name }, index) => `/${index}/${name}`);
  const sources = new Map([["/globals.d.ts", GLOBALS], ...files.map(({ source }, index) => [paths[index], source])]);
  const options = {
    ...OPTIONS,
    strict: true,
    noEmit: true,
    lib: ["lib.es2022.d.ts", "lib.esnext.disposable.d.ts"],
    types: [],
    moduleDetection: ts.ModuleDetectionKind.Force,
  };
  const host = { ...ts.createCompilerHost(options) };
  host.getSourceFile = (path, version) => ts.createSourceFile(path, sources.get(path) ?? ts.sys.readFile(path), version);
  const program = ts.createProgram([...sources.keys()], options, host);
  return paths
    .map((path) => program.getSourceFile(path))
    .map((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(describe));
}

/** Gives the JavaScript for a file, and its syntax errors. */
export function compile(name, source) {
  const options = { fileName: name, compilerOptions: OPTIONS, reportDiagnostics: true };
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
