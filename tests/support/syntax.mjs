// Reads JavaScript with acorn, a parser that shares nothing with the one under test.
import * as acorn from "acorn";

const EDITIONS = [5, 2015, 2016, 2017, 2018, 2019, 2020, 2021, 2022, "latest"];

/** Gives `{ tree, tokens, comments }`, or `undefined` if `code` is not valid in that edition. */
export function parse(code, { edition = "latest", module = false } = {}) {
  const [tokens, comments] = [[], []];
  const sourceType = module ? "module" : "script";
  try {
    const options = { ecmaVersion: edition, sourceType, allowHashBang: true, onToken: tokens, onComment: comments };
    return { tree: acorn.parse(code, options), tokens, comments: comments.map(({ value }) => value) };
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Parses in the oldest edition that accepts `code`, and adds that `edition`. */
export function parseOldest(code, { module = false } = {}) {
  for (const edition of EDITIONS.slice(module ? 1 : 0)) {
    const parsed = parse(code, { edition, module });
    if (parsed) return { ...parsed, edition };
  }
  return undefined;
}

/** Output needs no newer edition than its source, but for the generators of `@stacksafe`. */
export const editionOfOutput = (source, edition) => (edition === 5 && source.includes("@stacksafe") ? 2015 : edition);

/** The lines of the comments `before` that are not among those `after`. A marker may go, and so may the `#__PURE__` of a jump. */
export function lostComments(before, after) {
  const lines = (comments) =>
    comments
      .flatMap((comment) => comment.split("\n"))
      .map((line) => line.replace(/@tailrec\b|@stacksafe\b/g, "").replace(/^[\s*/!]*([#@]__PURE__)?/, "").trim())
      .filter(Boolean);
  const kept = lines(after);
  return lines(before).filter((line) => {
    const index = kept.indexOf(line);
    if (index >= 0) kept.splice(index, 1);
    return index < 0;
  });
}
