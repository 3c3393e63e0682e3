/** @import { Entry } from "../client/types.js" */
/** @import { Strings } from "./strings.js" */
import { html, nothing } from "../vendor/lit.js";
import { icon, ICONS } from "./notes.js";
import { literal, prose } from "./text.js";

/** What became of a request. @param {Entry} entry @param {Strings} strings */
export function receiptView({ request, call }, strings) {
  const { status, callStatus } = request;
  if (status === "pending") return nothing;
  const troubled = callStatus === "failed" || callStatus === "outcome_unknown";
  const good = status === "accepted" && callStatus !== "denied";
  const [tone, path] = troubled
    ? ["bad", ICONS.alert]
    : good
      ? ["good", ICONS.check]
      : ["", status === "expired" ? ICONS.clock : ICONS.stop];
  // A server that was declined still sends a result, which must not read as if the tool had acted.
  const sequel = status === "declined" && callStatus === "completed" ? strings.told : strings[`call.${callStatus}`];
  const detail = (troubled && call?.error?.message) || request.notice;
  return html`<div class="receipt" tabindex="-1">
    <span class="badge ${tone}">${icon(path)}</span>
    <div>
      <p><b>${strings[`request.${status}`]}</b> <code>${literal(request.tool)}</code></p>
      <p class="help">${sequel} ${prose(detail)}</p>
    </div>
    <slot></slot>
  </div>`;
}
