/** @import { Json } from "../client/types.js" */
import { isObject } from "../client/json.js";
import { html } from "../vendor/lit.js";
import { hasUnseen, literal } from "./text.js";

/** Text that would pass for another value, or whose edges could not be seen, without quotes. */
const AMBIGUOUS = /^$|^[\s"[{]|\s$|^(true|false|null|-?[\d.]+(e[+-]?\d+)?)$/i;

/** All of a value, as a table. Nothing is folded or cut. @param {Json} value @returns {unknown} */
export function jsonView(value) {
  if (typeof value === "string") {
    return html`<span class="text">${literal(AMBIGUOUS.test(value) ? `"${value}"` : value)}</span>`;
  }
  if (Array.isArray(value) && value.length) {
    return html`<ol class="json">
      ${value.map((item) => html`<li>${jsonView(item)}</li>`)}
    </ol>`;
  }
  if (isObject(value) && Object.keys(value).length) {
    const rows = Object.entries(value).map(
      ([key, item]) =>
        html`<div>
          <dt>${literal(key)}</dt>
          <dd>${jsonView(item)}</dd>
        </div>`,
    );
    return html`<dl class="json">${rows}</dl>`;
  }
  return html`<code class="scalar">${JSON.stringify(value)}</code>`;
}

/** @param {Json} value @returns {boolean} */
export function holdsUnseen(value) {
  if (typeof value === "string") return hasUnseen(value);
  return (isObject(value) || Array.isArray(value)) && Object.entries(value).flat().some(holdsUnseen);
}
