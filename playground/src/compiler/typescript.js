// Removes types and JSX. It takes the real compiler to get enums, namespaces and decorators right.

import { decodedMappings, TraceMap } from "@jridgewell/trace-mapping";
import ts from "typescript";

/** @import { Language } from "./languages.js" */

/**
 * @param {string} source
 * @param {Language} language
 * @throws if the source does not parse, or is nested too deeply
 */
export function lower(source, language) {
  const { outputText, sourceMapText = "", diagnostics = [] } = ts.transpileModule(source, {
    fileName: `input.${language === "js" ? "jsx" : language}`,
    reportDiagnostics: true,
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.ESNext,
      // The other kind of JSX adds an import, which would make a script strict.
      jsx: ts.JsxEmit.React,
      sourceMap: true,
    },
  });
  if (diagnostics.length > 0) throw new SyntaxError(describe(diagnostics[0]));

  const lines = decodedMappings(new TraceMap(sourceMapText)).map(([first]) => (first?.[2] ?? -1) + 1);
  return { code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ""), lines };
}

/** @param {ts.Diagnostic} diagnostic */
function describe({ messageText, file, start = 0 }) {
  const place = file ? ` (line ${file.getLineAndCharacterOfPosition(start).line + 1})` : "";
  return ts.flattenDiagnosticMessageText(messageText, " ") + place;
}
