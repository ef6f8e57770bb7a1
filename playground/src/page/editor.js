// A pane of code.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @import { Location } from "tailloop" */
/** @import { Language } from "../compiler/languages.js" */

/** @typedef {Location & { severity: "error" | "warning", message: string }} Mark */

/** Mod-Enter is the page's, to run. */
const KEYS = [...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap];

export class Editor {
  #view;
  #syntax = new Compartment();
  /** @type {Language | "text"} */
  #language = "text";
  /** @type {import("@codemirror/lint").Diagnostic[]} */
  #marks = [];

  /**
   * @param {HTMLElement} parent
   * @param {object} options
   * @param {string} options.label
   * @param {string} options.text
   * @param {() => void} [options.onEdit] told of the user's changes; without it, there can be none
   */
  constructor(parent, { label, text, onEdit }) {
    const editing = [
      history(),
      indentOnInput(),
      bracketMatching(),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((change) => change.isUserEvent("replace"))) onEdit?.();
      }),
    ];
    // Still focusable, so that the keys select and copy this pane alone.
    const reading = [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: "none" })];
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lineNumbers(),
        highlightSpecialChars(),
        syntaxHighlighting(classHighlighter),
        keymap.of(KEYS),
        this.#syntax.of([]),
        EditorView.contentAttributes.of({ "aria-label": label }),
        onEdit ? editing : reading,
      ],
    });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** One step for Undo. */
  set text(text) {
    if (this.#view.state.toText(text).eq(this.#view.state.doc)) return;
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, userEvent: "replace", annotations: isolateHistory.of("full") });
  }

  /** @param {Language | "text"} language */
  highlightAs(language) {
    if (language === this.#language) return;
    this.#language = language;
    const code = javascript({ typescript: language !== "js", jsx: language !== "ts" }).language;
    this.#view.dispatch({ effects: this.#syntax.reconfigure(language === "text" ? EditorView.lineWrapping : code) });
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const rangeAt = this.#locator();
    this.#marks = marks.map((mark) => ({ ...mark, ...rangeAt(mark) }));
    this.#view.dispatch(setDiagnostics(this.#view.state, this.#marks));
  }

  /**
   * Adds a mark, until the next call of `mark`.
   *
   * @param {number} line
   */
  markThrow(line) {
    const { state } = this.#view;
    const { from, to, text } = state.doc.lineAt(this.#locator()({ line, column: 1 }).from);
    const range = { from: from + text.search(/\S|$/), to };
    this.#view.dispatch(setDiagnostics(state, [...this.#marks, { ...range, severity: "error", message: "The run threw here." }]));
  }

  /** @param {Location} place */
  reveal(place) {
    const { from, to } = this.#locator()(place);
    this.#view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }

  /** Gives the word or the character at a place. JavaScript ends a line at more than the editor does. */
  #locator() {
    const { state } = this.#view;
    const { length } = state.doc;
    const lineStarts = [0, ...Array.from(this.text.matchAll(/[\n\u2028\u2029]/g), ({ index }) => index + 1)];
    return (/** @type {Location} */ { line, column }) => {
      const from = Math.min((lineStarts[line - 1] ?? length) + column - 1, length);
      return { from, to: Math.min(Math.max(state.wordAt(from)?.to ?? 0, from + 1), length) };
    };
  }
}
