/** @import { Inbox } from "../../client/inbox.js" */
/** @import { InputRequest } from "../../client/types.js" */
/** @import { Page, Visit } from "../types.js" */
import "../../card/card.js";
import { failure, warning } from "../../card/notes.js";
import { english } from "../../card/strings.js";
import { literal, prose } from "../../card/text.js";
import { html, nothing, repeat } from "../../vendor/lit.js";
import { keyed } from "../../vendor/lit-html/directives/keyed.js";
import { copy } from "../parts/feedback.js";
import { moment } from "../parts/format.js";
import { back, button, empty, facts, heading, linkButton, pill } from "../parts/layout.js";
import { Remote } from "../parts/remote.js";

/** The list of pending requests, beside the one that the address names. @type {Page} */
export function inboxPage(visit) {
  const inbox = /** @type {Inbox} */ (visit.inbox);
  // The list does not follow a request that lies beyond its end.
  const beyond = () => inbox.more && inbox.entries.get(visit.id)?.request.status === "pending";
  const chosen = visit.id ? new Remote(visit, () => inbox.load(visit.id)).every(5000, beyond) : undefined;
  return () => [
    heading(
      "Inbox",
      "Calls that wait for a person, oldest first.",
      inbox.state === "live" ? pill("Live", "good") : nothing,
    ),
    warning(inbox.state === "offline" && english.offline),
    failure(inbox.state === "refused" ? inbox.problem?.message : undefined),
    chosen || inbox.requests.length
      ? html`<div class="inbox ${chosen ? "chosen" : ""}">
          ${queue(visit, inbox)}
          <div class="stack detail">
            ${chosen ? [back(`${visit.home}/requests`, "Inbox"), failure(chosen.problem?.message), detail(visit, inbox)] : empty("Choose a request", "Its question opens here.")}
          </div>
        </div>`
      : nothingWaits(visit, inbox),
  ];
}

/** @param {Visit} visit @param {Inbox} inbox */
function nothingWaits({ can, home }, inbox) {
  if (inbox.state !== "live") return nothing;
  return empty(
    "Nothing is waiting",
    "When a call needs an approval or an answer, it appears here at once.",
    can("call") ? linkButton("Try a tool", `${home}/try`) : nothing,
  );
}

/** @param {Visit} visit @param {Inbox} inbox */
function queue(visit, inbox) {
  const more = () => {
    inbox.limit = Math.min(1000, inbox.limit * 4);
    inbox.refresh();
  };
  const rest =
    inbox.limit < 1000
      ? button("Show more", more, "more")
      : html`<p class="help">More appear as these are answered.</p>`;
  return html`<div class="stack queue">
    ${
      inbox.requests.length
        ? html`<ul>
            ${repeat(
              inbox.requests,
              ({ id }) => id,
              (request) => row(visit, request),
            )}
          </ul>`
        : nothingWaits(visit, inbox)
    }
    ${inbox.more ? rest : nothing}
  </div>`;
}

/** @param {Visit} visit @param {InputRequest} request */
function row(visit, { id, tool, endpoint, subject, questions, expiresAt }) {
  const [first] = questions;
  return html`<li>
    <a href="${visit.home}/requests/${id}" aria-current=${id === visit.id ? "true" : nothing}>
      <code>${literal(tool)}</code>
      <holdpoint-countdown until=${expiresAt}></holdpoint-countdown>
      <span>${prose(first?.message?.slice(0, 200))}</span>
      <small>${english[first?.kind ?? "form"]} · ${endpoint}${subject ? html` · ${literal(subject)}` : nothing}</small>
    </a>
  </li>`;
}

/** @param {Visit} visit @param {Inbox} inbox */
function detail({ id, home, can }, inbox) {
  const entry = inbox.entries.get(id);
  if (!entry) return nothing;
  const { callId, subject, conversation, reference, createdAt, expiresAt, status } = entry.request;
  const next = inbox.requests.find((other) => other.callId === callId) ?? inbox.requests[0];
  return html`${keyed(id, html`<holdpoint-card .inbox=${inbox} .entry=${entry}></holdpoint-card>`)}
    <div class="actions">
      ${status !== "pending" && next ? linkButton("Next request", `${home}/requests/${next.id}`) : nothing}
      ${can("call") || can("manage") ? linkButton("See the call", `${home}/calls/${callId}`, "") : nothing}
      ${button("Copy link", () => copy(location.href))}
    </div>
    ${facts({
      Subject: subject && literal(subject),
      Conversation: conversation && literal(conversation),
      Reference: reference && literal(reference),
      Asked: moment(createdAt),
      Deadline: moment(expiresAt),
    })}`;
}
