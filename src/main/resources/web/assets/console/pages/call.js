/** @import { Page } from "../types.js" */
import { literal } from "../../card/text.js";
import { html, nothing } from "../../vendor/lit.js";
import { confirm } from "../parts/dialog.js";
import { moment, statusPill } from "../parts/format.js";
import { back, button, facts, heading, panel } from "../parts/layout.js";
import { everything, Remote } from "../parts/remote.js";
import { followCall, isOpen, outcomeView } from "./outcome.js";
import { timeline } from "./timeline.js";

/** @type {Page} */
export function callPage(visit) {
  const followed = followCall(visit, visit.id);
  const keys = visit.can("manage") ? new Remote(visit, () => everything(visit.api, "/keys", "keys")) : undefined;
  const cancel = () =>
    confirm(
      "Stop",
      "this call",
      "A server that is waiting is released. A tool that is already running may still finish.",
      async () => {
        await visit.mcp.json("POST", `/calls/${visit.id}/cancel`);
        await followed.reload();
      },
    );

  return () => [
    back(`${visit.home}/calls`, "Calls"),
    followed.view(({ call, events }) => [
      heading(
        html`<code>${literal(call.tool)}</code> ${statusPill(call.status)}`,
        `on ${call.endpoint}`,
        isOpen(call) && visit.can("call") ? button("Stop the call", cancel) : nothing,
      ),
      html`<div class="halves">
        <div class="stack">${outcomeView(visit, call)}</div>
        <div class="stack">
          ${panel("Timeline", timeline(events, keys?.value ?? []))}
          ${panel(
            "Details",
            facts({
              Started: moment(call.createdAt),
              Subject: call.subject && literal(call.subject),
              Conversation: call.conversation && literal(call.conversation),
              Reference: call.reference && literal(call.reference),
              "Call id": html`<code>${call.id}</code>`,
              "Trace id": html`<code>${call.traceId}</code>`,
            }),
          )}
        </div>
      </div>`,
    ]),
  ];
}
