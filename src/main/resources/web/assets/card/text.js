import { html } from "../vendor/lit.js";

// Group 1 is what gets marked. Whole emoji match first, since they are built with invisible joiners.
const UNSEEN = /\p{RGI_Emoji}|([[\p{C}\p{Z}\p{DI}\u2800]--[ \t\n\r]]|\r(?!\n)|\n(?:[ \t]*\r?\n){3,})/gv;
// Prose keeps the joiners and marks that Persian or Hebrew need, but nothing that reorders or smuggles.
const DECEIVING = /\p{RGI_Emoji}|([[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]--[\t\n\r]])/gv;

/** A value to be judged: every character that cannot be seen is shown as its code. @param {string} text */
export const literal = (text) => mark(text, UNSEEN);

/** A server's sentence or name. @param {string} [text] */
export const prose = (text = "") => mark(text, DECEIVING);

/** @param {string} text */
export const hasUnseen = (text) => [...text.matchAll(UNSEEN)].some((match) => match[1]);

/** @param {string} text @param {RegExp} pattern */
function mark(text, pattern) {
  const parts = [];
  let from = 0;
  for (const { 1: found, index } of text.matchAll(pattern)) {
    if (!found) continue;
    parts.push(text.slice(from, index), html`<mark dir="ltr">${nameOf(found)}</mark>`);
    from = index + found.length;
  }
  return html`<bdi>${parts}${text.slice(from)}</bdi>`;
}

/** @param {string} found */
function nameOf(found) {
  if (found.startsWith("\n")) return `↵ × ${found.split("\n").length - 1}`;
  return `U+${found.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}
