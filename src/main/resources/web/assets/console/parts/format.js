/** @import { CallStatus } from "../../client/types.js" */
import { now } from "../../client/clock.js";
import { html } from "../../vendor/lit.js";
import { pill } from "./layout.js";

/** @type {Record<CallStatus, [label: string, tone: Parameters<typeof pill>[1]]>} */
export const STATUSES = {
  working: ["Working", "busy"],
  input_required: ["Waiting", "warn"],
  completed: ["Completed", "good"],
  denied: ["Denied", ""],
  cancelled: ["Cancelled", ""],
  expired: ["Expired", ""],
  failed: ["Failed", "bad"],
  outcome_unknown: ["Outcome unknown", "bad"],
};

/** @param {CallStatus} status */
export const statusPill = (status) => pill(...STATUSES[status]);

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 60) return `${Number(seconds.toPrecision(2))} s`;
  if (seconds < 3600) return `${Math.round(seconds / 60)} min`;
  return seconds < 86_400 ? `${Number((seconds / 3600).toPrecision(2))} h` : `${Math.round(seconds / 86_400)} d`;
}

/** @param {string} from @param {string} to */
export const between = (from, to) => duration((Date.parse(to) - Date.parse(from)) / 1000);

/** @param {string} time */
export const moment = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {string} time */
export function ago(time) {
  const seconds = (now() - Date.parse(time)) / 1000;
  return html`<time datetime=${time} title=${moment(time)}
    >${seconds < 60 ? "just now" : `${duration(seconds)} ago`}</time
  >`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
