/** @import { Approval, Page } from "../types.js" */
import { literal } from "../../card/text.js";
import { html } from "../../vendor/lit.js";
import { confirm } from "../parts/dialog.js";
import { ago } from "../parts/format.js";
import { button, empty, heading, table } from "../parts/layout.js";
import { Listing } from "../parts/remote.js";

/** @type {Page} */
export function approvalsPage(visit) {
  /** @type {Listing<Approval>} */
  const approvals = new Listing(visit, visit.mcp, "/approvals", "approvals");
  /** @param {Approval} approval */
  const revoke = ({ id }) =>
    confirm("Revoke", "this approval", "The next call of the tool asks again.", async () => {
      await visit.mcp.json("DELETE", `/approvals/${id}`);
      await approvals.reload();
    });

  return () => [
    heading(
      "Remembered approvals",
      "Tools that a person approved for more than one call. An approval lapses when its tool changes.",
    ),
    approvals.list(
      (rows) =>
        table(rows, {
          Tool: ({ tool }) => html`<code>${literal(tool)}</code>`,
          Endpoint: ({ endpoint }) => endpoint,
          Subject: ({ subject }) => literal(subject),
          Covers: ({ conversation }) => (conversation ? html`Conversation ${literal(conversation)}` : "Every call"),
          Given: ({ createdAt }) => ago(createdAt),
          Actions: (approval) => button("Revoke", () => revoke(approval), "small danger"),
        }),
      empty(
        "Nothing is remembered",
        "When someone approves a tool for a whole conversation or for every call, it is listed here.",
      ),
    ),
  ];
}
