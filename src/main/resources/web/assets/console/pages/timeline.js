/** @import { AuditEvent } from "../types.js" */
import { literal } from "../../card/text.js";
import { html, nothing } from "../../vendor/lit.js";
import { between, moment } from "../parts/format.js";

/** @type {Record<string, [sentence: string, tone?: string] | undefined>} */
const STEPS = {
  "call.started": ["The call started"],
  "call.deferred": ["The server went on in the background"],
  "call.rerun": ["The tool was started again"],
  "call.adopted": ["Another node took the call over"],
  "call.cancel_requested": ["A stop was asked for"],
  "call.completed": ["The server returned its result", "good"],
  "call.denied": ["The call was refused"],
  "call.cancelled": ["The call was cancelled"],
  "call.expired": ["The call ended unanswered"],
  "call.failed": ["The call failed", "bad"],
  "call.outcome_unknown": ["No result came back. The tool may have run", "bad"],
  "input_request.created": ["Paused for an answer", "warn"],
  "input_request.expiring": ["The deadline drew near", "warn"],
  "input_request.needs_rerun": ["The server stopped waiting", "warn"],
  "input_request.reopened": ["The answer did not arrive, so the question was opened again", "warn"],
  "input_request.accepted": ["Accepted", "good"],
  "input_request.declined": ["Declined"],
  "input_request.cancelled": ["The question was cancelled"],
  "input_request.expired": ["The deadline passed"],
  "input_request.withdrawn": ["The question was withdrawn"],
};

/** @param {AuditEvent[]} events */
export function timeline(events) {
  const start = events[0]?.at;
  if (!start) return html`<p class="muted">This call's events are past their retention.</p>`;
  return html`<ol class="timeline">
    ${events.map(({ type, at, actor, detail = {} }, i) => {
      const [sentence, tone = ""] = STEPS[type] ?? [type];
      const notes = Object.entries(detail).map(
        ([name, value]) => `${name}: ${JSON.stringify(value).replaceAll(/["[\]{}]/g, "")}`,
      );
      return html`<li class=${tone}>
        <b>${sentence}</b>
        <time datetime=${at} title=${moment(at)}
          >${i ? `+${between(start, at)}` : new Date(at).toLocaleTimeString()}</time
        >
        <small>${literal(actor)}${notes.length ? html` · ${literal(notes.join(" · "))}` : nothing}</small>
      </li>`;
    })}
  </ol>`;
}
