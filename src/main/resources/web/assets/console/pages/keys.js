/** @import { Key, Page } from "../types.js" */
import { literal } from "../../card/text.js";
import { ask, confirm, reveal } from "../parts/dialog.js";
import { ago } from "../parts/format.js";
import { field, options } from "../parts/forms.js";
import { button, empty, heading, pill, table } from "../parts/layout.js";
import { Listing } from "../parts/remote.js";

const SCOPES = {
  call: "call: start calls and read results",
  answer: "answer: answer questions",
  manage: "manage: change settings and consent",
};
const FIELDS = [
  field("name", "Name", { required: true }),
  field("scopes", "Scopes", {
    type: "multiselect",
    required: true,
    default: ["call"],
    options: options(SCOPES),
    description: "Give an agent only call, so that it cannot approve its own calls.",
  }),
  field("instance", "Only for this instance"),
  field("subject", "Only for this subject"),
];

/** @type {Page} */
export function keysPage(visit) {
  const { api } = visit;
  /** @type {Listing<Key>} */
  const keys = new Listing(visit, api, "/keys", "keys");

  const add = () =>
    ask({
      title: "Create a key",
      fields: FIELDS,
      action: "Create",
      async run(body) {
        reveal("Your new key", (await api.json("POST", "/keys", { body })).apiKey);
        void keys.reload();
      },
    });

  /** @param {Key} key */
  const revoke = ({ id, name }) =>
    confirm("Revoke", name, "Whatever uses it stops working, as do its browser tokens and console sessions.", () =>
      api.json("DELETE", `/keys/${id}`).then(keys.reload),
    );

  return () => [
    heading("Keys", "Who may call, who may answer, and who may manage.", button("Create a key", add, "primary")),
    keys.list(
      (rows) =>
        table(rows, {
          Name: ({ name }) => literal(name),
          Scopes: ({ scopes }) => scopes.map((scope) => pill(scope)),
          Instance: ({ instance }) => instance ?? "Any",
          Subject: ({ subject }) => literal(subject ?? "Any"),
          Created: ({ createdAt }) => ago(createdAt),
          Actions: (key) => button("Revoke", () => revoke(key), "small danger"),
        }),
      empty("No keys", "Create one for each agent and each application."),
    ),
  ];
}
