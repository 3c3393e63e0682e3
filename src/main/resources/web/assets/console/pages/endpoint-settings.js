/** @import { Endpoint, Visit } from "../types.js" */
import { go } from "../navigation.js";
import { create, nameField } from "../parts/creation.js";
import { ask } from "../parts/dialog.js";
import { field, options } from "../parts/forms.js";

/** @type {Record<string, string>} */
export const RERUNS = { confirm: "Ask before running again", always: "Run again", never: "End the call" };
const REVISIONS = ["auto", "2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26"];
const EXTRAS = { sampling: "Sampling", roots: "Roots", prompts: "Prompts", resources: "Resources" };

/** @param {Visit} visit */
export const addEndpoint = ({ mcp, home }) =>
  ask({
    title: "Add an endpoint",
    fields: [
      nameField("billing"),
      field("url", "URL", {
        required: true,
        format: "uri",
        description: "Its Streamable HTTP address, such as https://mcp.example.com/mcp.",
      }),
    ],
    action: "Add",
    async run({ name, url }) {
      await create(mcp, "/endpoints", name, { url });
      go(`${home}/endpoints/${name}`);
    },
  });

/** @param {Visit} visit @param {Endpoint} endpoint */
export const editEndpoint = (
  { mcp },
  { name, url, protocolVersion, toolProtocolVersions, rerun, enable, timeoutSeconds },
) =>
  ask({
    title: `Settings of ${name}`,
    fields: [
      field("url", "URL", {
        required: true,
        format: "uri",
        default: url,
        description: "Changing it drops the credentials and consent, and ends open calls.",
      }),
      field("protocolVersion", "Protocol", {
        type: "select",
        required: true,
        default: protocolVersion,
        options: REVISIONS.map((value) => ({ value, title: value })),
      }),
      field("rerun", "When an answer comes after the server stopped waiting", {
        type: "select",
        required: true,
        default: rerun,
        options: options(RERUNS),
      }),
      field("timeoutSeconds", "Timeout in seconds", { type: "integer", required: true, default: timeoutSeconds }),
      field("enable", "Also allow", { type: "multiselect", default: enable, options: options(EXTRAS) }),
    ],
    action: "Save",
    async run(settings) {
      await mcp.json("PUT", `/endpoints/${name}`, { body: { ...settings, toolProtocolVersions } });
      go(location.href, { replace: true });
    },
  });
