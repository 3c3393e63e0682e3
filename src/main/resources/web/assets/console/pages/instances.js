/** @import { Instance, Page } from "../types.js" */
import { html } from "../../vendor/lit.js";
import { go, homeOf } from "../navigation.js";
import { create, nameField } from "../parts/creation.js";
import { ask, confirm } from "../parts/dialog.js";
import { copyable } from "../parts/feedback.js";
import { field } from "../parts/forms.js";
import { button, heading, table } from "../parts/layout.js";
import { Listing } from "../parts/remote.js";
import { stepsView } from "./first-steps.js";

/** @param {Instance} [instance] */
const settings = (instance) => [
  field("title", "Title", { default: instance?.title }),
  field("allowedOrigins", "Origins that may show the widget", {
    type: "multiselect",
    default: instance?.allowedOrigins,
    description: "Such as https://chat.example.com",
  }),
];

/** @param {Instance} instance */
const embed = ({ id }) =>
  ask({
    title: "Add the widget to your page",
    text: html`<p>Allow your page's origin in this instance's settings, then add:</p>
      ${copyable(`<script type="module" src="${location.origin}/widget.js"></script>\n<holdpoint-inbox instance="${id}" token="…"></holdpoint-inbox>`)}
      <p>Your server gets the token for the signed-in user, with a key that has the scope answer:</p>
      ${copyable(`POST /v1/instances/${id}/mcp/browser-tokens\n{"subject": "u-17"}`)}`,
    action: "Done",
  });

/** @type {Page} */
export function instancesPage(visit) {
  const { api } = visit;
  /** @type {Listing<Instance>} */
  const instances = new Listing(visit, api, "/instances", "instances");
  const changed = () => visit.instancesChanged().then(instances.reload);

  const add = () =>
    ask({
      title: "Create an instance",
      fields: [nameField("support-agent"), ...settings()],
      action: "Create",
      async run({ name, ...body }) {
        await create(api, "/instances", name, body);
        await visit.instancesChanged();
        go(homeOf(String(name)));
      },
    });

  /** @param {Instance} instance */
  const edit = (instance) =>
    ask({
      title: `Settings of ${instance.id}`,
      fields: settings(instance),
      action: "Save",
      run: ({ title, allowedOrigins }) =>
        api
          .json("PUT", `/instances/${instance.id}`, { body: { title: title || undefined, allowedOrigins } })
          .then(changed),
    });

  /** @param {Instance} instance */
  const remove = ({ id }) =>
    confirm("Delete", id, "Its endpoints, credentials and calls are erased. This cannot be undone.", () =>
      api.json("DELETE", `/instances/${id}`).then(changed),
    );

  const addButton = button("Create an instance", add, "primary");
  return () => [
    heading("Instances", "One for each of your agents.", instances.value?.items.length ? addButton : undefined),
    instances.list(
      (rows) =>
        table(rows, {
          Name: ({ id }) => html`<a href=${homeOf(id)}>${id}</a>`,
          Title: ({ title }) => title,
          "Widget origins": ({ allowedOrigins }) => allowedOrigins.join(", ") || undefined,
          Actions: (row) => [
            button("Widget", () => embed(row), "small"),
            button("Settings", () => edit(row), "small"),
            button("Delete", () => remove(row), "small danger"),
          ],
        }),
      stepsView("", 0, addButton),
    ),
  ];
}
