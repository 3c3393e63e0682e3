/** @import { Delivery, Page, Webhook } from "../types.js" */
import { html, nothing } from "../../vendor/lit.js";
import { go } from "../navigation.js";
import { confirm, reveal } from "../parts/dialog.js";
import { toast } from "../parts/feedback.js";
import { ago, counted, moment } from "../parts/format.js";
import { back, button, heading, panel, pill, table } from "../parts/layout.js";
import { Listing, Remote } from "../parts/remote.js";
import { health, typesOf } from "./webhooks.js";

/** @type {Page} */
export function webhookPage(visit) {
  const { api } = visit;
  const path = `/webhooks/${visit.id}`;
  /** @type {Remote<Webhook>} */
  const webhook = new Remote(visit, () => api.json("GET", path)).every(5000);
  /** @type {Listing<Delivery>} */
  const deliveries = new Listing(visit, api, `${path}/deliveries`, "deliveries").every(5000);
  const reload = () => Promise.all([webhook.reload(), deliveries.reload()]);

  const test = () =>
    api
      .json("POST", `${path}/test`)
      .then(({ delivered, error }) => toast(delivered ? "The test event was delivered" : new Error(error)), toast);
  /** @param {string[]} [eventIds] */
  const redrive = (eventIds) =>
    api
      .json("POST", `${path}/redrive`, { body: { eventIds } })
      .then(({ redriven }) => toast(`Sending ${counted(redriven, "event")} again`), toast)
      .then(reload);
  /** @param {string} eventId */
  const discard = (eventId) =>
    confirm("Discard", "this delivery", "The event stays in the feed.", () =>
      api.json("DELETE", `${path}/deliveries/${eventId}`).then(reload),
    );
  const rotate = () =>
    confirm("Replace", "the secret", "Give your receiver the new one right away.", async () =>
      reveal("The new signing secret", (await api.json("POST", `${path}/rotate-secret`)).secret),
    );
  const remove = () =>
    confirm("Delete", "this webhook", "Nothing more is sent to it.", () =>
      api.json("DELETE", path).then(() => go("/console/webhooks")),
    );

  /** @param {Delivery[]} rows */
  const list = (rows) =>
    table(rows, {
      Event: ({ event }) =>
        html`<code>${event.type}</code>
          <p class="help">${ago(event.at)}</p>`,
      State: ({ status, attempts, nextAttemptAt }) => [
        status === "dead" ? pill("Failed", "bad") : pill("Retrying", "warn"),
        html`<p class="help">
          ${counted(attempts, "attempt")}${nextAttemptAt && `, next on ${moment(nextAttemptAt)}`}
        </p>`,
      ],
      "Last error": ({ lastError }) => lastError,
      Actions: ({ event }) => [
        button("Send again", () => redrive([event.id]), "small"),
        button("Discard", () => discard(event.id), "small danger"),
      ],
    });

  return () => [
    back("/console/webhooks", "Webhooks"),
    webhook.view((value) => [
      heading(html`${value.url} ${health(value)}`, typesOf(value), [
        button("Send a test", test),
        button("Replace secret", rotate),
        button("Delete", remove, "danger"),
      ]),
      panel(
        "Failed deliveries",
        deliveries.list(list, html`<p class="muted">None.</p>`),
        value.dead || value.retrying || value.status === "disabled"
          ? button("Send all again", () => redrive(), "small")
          : nothing,
      ),
    ]),
  ];
}
