/** @import { Call, Json, JsonObject } from "../../client/types.js" */
/** @import { AuditEvent, Visit } from "../types.js" */
import "../../card/card.js";
import { jsonView } from "../../card/json-view.js";
import { failure, warning } from "../../card/notes.js";
import { prose } from "../../card/text.js";
import { isObject } from "../../client/json.js";
import { html, nothing, repeat } from "../../vendor/lit.js";
import { copyable } from "../parts/feedback.js";
import { panel } from "../parts/layout.js";
import { Remote } from "../parts/remote.js";

/** @param {Call} call */
export const isOpen = ({ status }) => status === "working" || status === "input_required";

/** A call and its events, kept up to date until it ends. @param {Visit} visit @param {string} callId */
export function followCall(visit, callId) {
  const { mcp, inbox, signal } = visit;
  /** @type {Remote<{call: Call, events: AuditEvent[]}>} */
  const followed = new Remote(visit, async () => {
    /** @type {Call} */
    const call = await mcp.json("GET", `/calls/${callId}`);
    const { events } = await mcp.json("GET", "/events", { query: { callId, limit: 1000 } });
    // A long inbox may not reach as far as this call's request.
    if (call.inputRequest && inbox && !inbox.entries.has(call.inputRequest.id)) await inbox.load(call.inputRequest.id);
    return { call, events };
  });
  addEventListener("holdpoint-answered", followed.reload, { signal });
  return followed.every(1500, () =>
    followed.value ? isOpen(followed.value.call) : Boolean(followed.problem?.passing),
  );
}

/** What a call asks, and then what it gave. @param {Visit} visit @param {Call} call */
export function outcomeView({ inbox }, call) {
  const entries = [...(inbox?.entries.values() ?? [])].filter(({ request }) => request.callId === call.id);
  const asking = entries.some(({ request }) => request.status === "pending");
  return [
    isOpen(call)
      ? repeat(
          entries,
          ({ request }) => request.id,
          (entry) => html`<holdpoint-card .inbox=${inbox} .entry=${entry}></holdpoint-card>`,
        )
      : nothing,
    asking && isOpen(call) ? nothing : panel("Result", resultOf(call)),
    call.logs?.length ? panel("Server log", html`<div class="value">${jsonView(call.logs)}</div>`) : nothing,
  ];
}

/** @param {Call} call */
function resultOf(call) {
  const { result, error, notice, progress, status } = call;
  if (status === "input_required") return html`<p class="muted">The call waits for someone with the scope answer.</p>`;
  if (status === "working") {
    const share = progress?.total ? Number(progress.progress) / Number(progress.total) : nothing;
    return html`<p class="muted">${prose(progress?.message ?? "The tool is running…")}</p>
      <progress aria-label="Progress" value=${share}></progress>`;
  }
  return [
    failure(error?.message),
    warning(!error && notice),
    error?.remote ? html`<div class="value">${jsonView(error.remote)}</div>` : nothing,
    result ? resultView(result) : nothing,
    result || error ? nothing : html`<p class="muted">The result is past its retention, or needs the scope call.</p>`,
  ];
}

/** @param {JsonObject} result */
function resultView(result) {
  const { content, structuredContent, isError } = result;
  return [
    warning(isError === true && "The tool reported an error."),
    Array.isArray(content) ? content.map(blockView) : nothing,
    structuredContent === undefined ? nothing : html`<div class="value">${jsonView(structuredContent)}</div>`,
    html`<details>
      <summary>As JSON</summary>
      ${copyable(JSON.stringify(result, null, 2))}
    </details>`,
  ];
}

/** @param {Json} block */
function blockView(block) {
  if (!isObject(block)) return nothing;
  if (typeof block.text === "string") return html`<p class="value text">${prose(block.text)}</p>`;
  const { data, ...rest } = block;
  return html`<div class="value">
    ${jsonView(typeof data === "string" ? { ...rest, data: `${data.length} characters of base64` } : block)}
  </div>`;
}
