/** @import { Call } from "../../client/types.js" */
/** @import { Page } from "../types.js" */
import { literal } from "../../card/text.js";
import { html, nothing } from "../../vendor/lit.js";
import { go, search } from "../navigation.js";
import { ago, between, STATUSES, statusPill } from "../parts/format.js";
import { onSubmit } from "../parts/forms.js";
import { empty, heading, linkButton, table } from "../parts/layout.js";
import { Listing } from "../parts/remote.js";
import { isOpen } from "./outcome.js";

const FILTERS = { endpoint: "Endpoint", tool: "Tool", subject: "Subject", conversation: "Conversation" };

/** @type {Page} */
export function callsPage(visit) {
  const { query, home } = visit;
  const filter = Object.fromEntries(["status", ...Object.keys(FILTERS)].map((name) => [name, query[name]]));
  /** @type {Listing<Call>} */
  const calls = new Listing(visit, visit.mcp, "/calls", "calls", filter).every(3000);

  const filters = html`<form
    class="filters"
    role="search"
    @submit=${onSubmit((values) => go(`${home}/calls${search(values)}`))}
  >
    <select name="status" aria-label="Status">
      <option value="">Any status</option>
      ${Object.entries(STATUSES).map(([value, [label]]) => html`<option value=${value} ?selected=${value === query.status}>${label}</option>`)}
    </select>
    ${Object.entries(FILTERS).map(([name, label]) => html`<input name=${name} aria-label=${label} placeholder=${label} value=${query[name] ?? ""} />`)}
    <button>Filter</button>
  </form>`;

  const none = search(filter)
    ? empty("No call matches", "Filters match whole values.", linkButton("Clear the filters", `${home}/calls`, ""))
    : empty(
        "No calls yet",
        "Every call that this agent makes is listed here.",
        visit.can("call") ? linkButton("Try a tool", `${home}/try`) : nothing,
      );

  return () => [
    heading("Calls", "Every tool call, newest first."),
    filters,
    calls.list(
      (rows) =>
        table(rows, {
          Tool: (call) => html`<a href="${home}/calls/${call.id}"><code>${literal(call.tool)}</code></a>`,
          Status: (call) => statusPill(call.status),
          Endpoint: (call) => call.endpoint,
          Subject: (call) => call.subject && literal(call.subject),
          Started: (call) => ago(call.createdAt),
          Took: (call) => (isOpen(call) ? undefined : between(call.createdAt, call.updatedAt)),
        }),
      none,
    ),
  ];
}
