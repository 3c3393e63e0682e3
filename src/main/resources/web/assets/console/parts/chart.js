import { html, nothing } from "../../vendor/lit.js";
import { ref } from "../../vendor/lit-html/directives/ref.js";

/** @typedef {{label: string, parts: {name: string, tone: string, count: number}[]}} Column */

/** A style attribute would break the content security policy. @param {number} share */
const sized = (share) =>
  ref((bar) => bar instanceof HTMLElement && bar.style.setProperty("--share", `${share * 100}%`));

/** @param {Column} column */
const total = ({ parts }) => parts.reduce((sum, part) => sum + part.count, 0);

/** @param {Column} column */
const spoken = ({ label, parts }) =>
  `${label}: ${
    parts
      .filter((part) => part.count)
      .map((part) => `${part.count} ${part.name}`)
      .join(", ") || "none"
  }`;

/** An even number at or above the highest column, so that the middle line is whole too. @param {number} highest */
function ceiling(highest) {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(highest / 2 || 1)));
  return Math.max(1, Math.ceil(highest / step)) * step;
}

/** Stacked columns. @param {Column[]} columns @param {number} labels How many labels there is room for. */
export function columnChart(columns, labels) {
  const top = ceiling(Math.max(0, ...columns.map(total)));
  const every = Math.ceil(columns.length / labels);
  return html`<div class="chart" role="img" aria-label=${columns.filter(total).map(spoken).join(". ") || "No data"}>
    <div class="scale">${[top, top / 2, 0].map((mark) => html`<span>${mark.toLocaleString()}</span>`)}</div>
    ${columns.map(
      (column, i) =>
        html`<div class="column" title=${spoken(column)}>
          ${column.parts.map(({ tone, count }) => (count ? html`<i class=${tone} ${sized(count / top)}></i>` : nothing))}
          ${i % every === Math.floor(every / 2) ? html`<span>${column.label}</span>` : nothing}
        </div>`,
    )}
  </div>`;
}

/** Each part's share of the whole. @param {Column["parts"]} parts */
export function shareChart(parts) {
  const all = total({ label: "", parts }) || 1;
  return html`<dl class="shares">
    ${parts.map(
      ({ name, tone, count }) =>
        html`<div>
          <dt><i class=${tone}></i>${name}</dt>
          <dd class="track"><i class=${tone} ${sized(count / all)}></i></dd>
          <dd>${count.toLocaleString()}</dd>
        </div>`,
    )}
  </dl>`;
}
