/** @import { Page, Webhook } from "../types.js" */
import { html } from "../../vendor/lit.js";
import { ask, reveal } from "../parts/dialog.js";
import { field } from "../parts/forms.js";
import { button, empty, heading, pill, table } from "../parts/layout.js";
import { Listing } from "../parts/remote.js";

const FIELDS = [
  field("url", "URL", { required: true, format: "uri" }),
  field("types", "Event types", {
    type: "multiselect",
    description: "Such as input_request.created or call.*. None means all.",
  }),
  field("instance", "Only for this instance"),
];

/** @param {Webhook} webhook */
export function health({ status, dead, retrying }) {
  if (status === "disabled") return pill("Disabled", "bad");
  if (dead) return pill(`${dead} failed`, "bad");
  return retrying ? pill(`${retrying} retrying`, "warn") : pill("Active", "good");
}

/** @param {Webhook} webhook */
export const typesOf = ({ types }) => types?.join(", ") || "All events";

/** @type {Page} */
export function webhooksPage(visit) {
  /** @type {Listing<Webhook>} */
  const webhooks = new Listing(visit, visit.api, "/webhooks", "webhooks").every(5000);
  const add = () =>
    ask({
      title: "Add a webhook",
      fields: FIELDS,
      action: "Add",
      async run(body) {
        reveal("The signing secret", (await visit.api.json("POST", "/webhooks", { body })).secret);
        void webhooks.reload();
      },
    });

  const addButton = button("Add a webhook", add, "primary");
  return () => [
    heading(
      "Webhooks",
      "Signed events, sent to your own systems. They carry ids and names, never values.",
      webhooks.value?.items.length ? addButton : undefined,
    ),
    webhooks.list(
      (rows) =>
        table(rows, {
          URL: ({ id, url }) => html`<a href="/console/webhooks/${id}">${url}</a>`,
          State: health,
          Events: typesOf,
          Instance: ({ instance }) => instance ?? "Any",
        }),
      empty("No webhooks yet", "Use one to tell a person by mail or chat that a call is waiting for them.", addButton),
    ),
  ];
}
