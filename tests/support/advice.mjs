// Asks the CLI for its reports, and follows their advice.
import { inFolder } from "./batch.mjs";
import { tailloop } from "./cli.mjs";

/** Gives the JSON report on each `{ name, source }`. */
export function explainAll(files) {
  return inFolder(files, (cwd) => {
    const reports = JSON.parse(tailloop(["in", "--explain", "--format", "json"], { cwd }).stdout).files;
    const byName = new Map(reports.map((report) => [report.file.replaceAll("\\", "/"), report]));
    return files.map(({ name }) => byName.get(`in/${name}`));
  });
}

/** `source` with the marker that the report on one of its functions suggests. */
export function withMarker(source, { line, column, marker, suggestedMarker }) {
  const lines = source.split(/(?<=\n|\r(?!\n)|\u2028|\u2029)/);
  const start = lines.slice(0, line - 1).join("").length + column - 1;
  if (!marker) return `${source.slice(0, start)}/** ${suggestedMarker} */ ${source.slice(start)}`;
  const old = source.lastIndexOf(marker, start);
  return source.slice(0, old) + suggestedMarker + source.slice(old + marker.length);
}
