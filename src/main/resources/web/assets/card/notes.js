import { html, nothing } from "../vendor/lit.js";
import { prose } from "./text.js";

export const ICONS = {
  pause: "M9 6v12M15 6v12",
  check: "m5 12.5 4.5 4.5L19 7.5",
  cross: "m7 7 10 10M17 7 7 17",
  stop: "M6 12h12",
  clock: "M12 7v5l3 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0",
  alert: "M12 10v4m0 3v.01M12 3.5 2.5 20h19z",
};

/** @param {string} path */
export const icon = (path) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

/** @param {string | false | undefined} text */
export const warning = (text) => (text ? html`<p class="note warn">${icon(ICONS.alert)}${prose(text)}</p>` : nothing);

/** @param {string | undefined} text */
export const failure = (text) =>
  text ? html`<p class="note bad" role="alert">${icon(ICONS.alert)}${prose(text)}</p>` : nothing;
