/** @import { Json } from "../../client/types.js" */
/** @import { AuditEvent, Key } from "../types.js" */
import { literal } from "../../card/text.js";
import { html } from "../../vendor/lit.js";
import { between, counted, moment } from "../parts/format.js";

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

/** @param {AuditEvent[]} events @param {Key[]} keys To name who acted. */
export function timeline(events, keys) {
  const start = events[0]?.at;
  if (!start) return html`<p class="muted">This call's events are past their retention.</p>`;
  return html`<ol class="timeline">
    ${events.map(({ type, at, actor, detail = {} }, i) => {
      const [sentence, tone = ""] = STEPS[type] ?? [type];
      const notes = [who(actor, keys), ...Object.entries(detail).map(note)].filter(Boolean);
      return html`<li class=${tone}>
        <b>${sentence}</b>
        <time datetime=${at} title=${moment(at)}
          >${i ? `+${between(start, at)}` : new Date(at).toLocaleTimeString()}</time
        >
        <small>${literal(notes.join(" · "))}</small>
      </li>`;
    })}
  </ol>`;
}

/** An actor without a kind before its name is the service or the server. @param {string} actor @param {Key[]} keys */
function who(actor, keys) {
  const [, model, kind, name] = /^(model:)?(\w+):(.*)$/s.exec(actor) ?? [];
  if (!name) return "";
  const agent = kind === "key" ? `the key ${keys.find(({ id }) => id === name)?.name ?? name}` : name;
  return model ? `by a model, for ${agent}` : `by ${agent}`;
}

/** @param {[string, Json]} detail */
function note([name, value]) {
  const text = [value].flat().map(String).join(", ");
  if (!value || !text) return "";
  if (name === "bytes") return counted(Number(value), "byte");
  if (name === "isError") return "the tool reported an error";
  return name === "kinds" ? text : `${name}: ${text}`;
}
