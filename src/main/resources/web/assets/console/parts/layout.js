import { html, nothing } from "../../vendor/lit.js";

/** @param {unknown} title @param {unknown} text @param {unknown} [actions] */
export const heading = (title, text, actions) =>
  html`<div class="heading">
    <div>
      <h1>${title}</h1>
      <p class="muted">${text}</p>
    </div>
    <div class="actions">${actions}</div>
  </div>`;

/** @param {string} address @param {string} title */
export const back = (address, title) => html`<a class="back" href=${address}>‹ ${title}</a>`;

/** @param {string} title @param {unknown} content @param {unknown} [actions] */
export const panel = (title, content, actions) =>
  html`<section class="panel stack">
    <div class="heading">
      <h2>${title}</h2>
      <div class="actions">${actions}</div>
    </div>
    ${content}
  </section>`;

/** @param {string} title @param {unknown} text @param {unknown} [action] */
export const empty = (title, text, action) =>
  html`<div class="empty">
    <h2>${title}</h2>
    <p class="muted">${text}</p>
    ${action}
  </div>`;

/** @param {string} label @param {() => unknown} act */
export const button = (label, act, style = "") =>
  html`<button type="button" class=${style} @click=${() => act()}>${label}</button>`;

/** @param {string} label @param {string} address */
export const linkButton = (label, address, style = "primary") =>
  html`<a class="button ${style}" href=${address}>${label}</a>`;

/** @param {string} text @param {"good" | "warn" | "bad" | "busy" | ""} [tone] */
export const pill = (text, tone = "") => html`<span class="pill ${tone}">${text}</span>`;

/** Labelled values. Those that are absent are left out. @param {Record<string, unknown>} values */
export const facts = (values) =>
  html`<dl class="facts">
    ${Object.entries(values).map(([label, value]) =>
      value
        ? html`<div>
            <dt>${label}</dt>
            <dd>${value}</dd>
          </div>`
        : nothing,
    )}
  </dl>`;

/**
 * On a phone each row becomes a block, with the labels beside the values.
 * @template T
 * @param {T[]} rows @param {Record<string, (row: T) => unknown>} columns By label. `Actions` is set apart.
 */
export function table(rows, columns) {
  const cells = Object.entries(columns);
  return html`<table>
    <thead>
      <tr>
        ${cells.map(([label]) => html`<th data-label=${label}><span>${label}</span></th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${cells.map(([label, cell]) => html`<td data-label=${label}><div>${cell(row) ?? "–"}</div></td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}
