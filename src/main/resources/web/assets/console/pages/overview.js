/** @import { Bucket, Page, Stats } from "../types.js" */
import { html, nothing } from "../../vendor/lit.js";
import { columnChart, shareChart } from "../parts/chart.js";
import { duration, STATUSES } from "../parts/format.js";
import { heading, panel } from "../parts/layout.js";
import { Remote } from "../parts/remote.js";
import { firstSteps } from "./first-steps.js";

const PERIODS = { 24: "24 hours", 168: "7 days" };
const OUTCOMES = /** @type {const} */ ([
  "completed",
  "denied",
  "cancelled",
  "expired",
  "failed",
  "outcome_unknown",
  "open",
]);

/** @type {Page} */
export function overviewPage(visit) {
  const hours = visit.query.hours ?? "24";
  const steps = firstSteps(visit);
  /** @type {Remote<Stats>} */
  const stats = new Remote(visit, () => visit.mcp.json("GET", "/stats", { query: { hours } })).every(10_000);
  const periods = html`<div class="segments">
    ${Object.entries(PERIODS).map(([value, label]) => html`<a href="?hours=${value}" aria-current=${value === hours ? "true" : nothing}>${label}</a>`)}
  </div>`;
  return () => [
    heading("Overview", "What this agent called, and how long people took to answer.", periods),
    steps(),
    stats.view((value) => figures(value, Number(hours))),
  ];
}

/** @param {Bucket[]} buckets */
const outcomesOf = (buckets) =>
  OUTCOMES.map((outcome) => ({
    name: outcome === "open" ? "Still open" : STATUSES[outcome][0],
    tone: outcome,
    count: buckets.reduce((sum, bucket) => sum + bucket[outcome], 0),
  }));

/** @param {Stats} stats @param {number} hours */
function figures({ pending, buckets, answerSeconds }, hours) {
  const outcomes = outcomesOf(buckets);
  const calls = outcomes.reduce((sum, { count }) => sum + count, 0);
  /** @type {Intl.DateTimeFormatOptions} */
  const stamp = hours > 24 ? { weekday: "short", hour: "numeric", minute: "2-digit" } : { timeStyle: "short" };
  const overTime = buckets.map((bucket) => ({
    label: new Date(bucket.at).toLocaleString(undefined, stamp),
    parts: outcomesOf([bucket]),
  }));
  const waits = answerSeconds.histogram.map(({ upTo, count }) => ({
    label: duration(upTo).replace(" ", "").replace("min", "m"),
    parts: [{ name: "answers", tone: "answers", count }],
  }));
  /** @param {number} seconds */
  const wait = (seconds) => (answerSeconds.count ? duration(Number(seconds)) : "–");
  const tiles = {
    "Waiting now": pending.toLocaleString(),
    Calls: calls.toLocaleString(),
    "Median time to answer": wait(answerSeconds.p50),
    "95% answered within": wait(answerSeconds.p95),
  };
  return html`<dl class="tiles">
      ${Object.entries(tiles).map(
        ([label, value]) =>
          html`<div class="panel">
            <dt>${label}</dt>
            <dd>${value}</dd>
          </div>`,
      )}
    </dl>
    ${panel("Calls by outcome", columnChart(overTime, 4))}
    <div class="halves">
      ${panel("Outcomes", shareChart(outcomes))} ${panel("Answered within", columnChart(waits, waits.length))}
    </div>`;
}
