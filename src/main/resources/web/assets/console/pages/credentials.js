/** @import { Field, JsonObject } from "../../client/types.js" */
/** @import { Credential, Visit } from "../types.js" */
import { literal } from "../../card/text.js";
import { html } from "../../vendor/lit.js";
import { ask, confirm } from "../parts/dialog.js";
import { ago } from "../parts/format.js";
import { field, options } from "../parts/forms.js";
import { button, panel, pill, table } from "../parts/layout.js";
import { Listing } from "../parts/remote.js";
import { connect } from "./connect.js";

const SUBJECT = field("subject", "Subject", {
  description: "Leave it empty to share this with everyone who has none of their own.",
});
const GRANTS = { authorization_code: "Each person signs in", client_credentials: "No person: client credentials" };

/** @type {Record<Credential["type"], {title: string, text?: string, fields: Field[]}>} */
const KINDS = {
  bearer: { title: "Bearer token", fields: [field("token", "Token", { required: true, sensitive: true })] },
  headers: {
    title: "Headers",
    fields: [
      field("headers", "Headers", { type: "multiselect", required: true, description: "Such as X-Api-Key: 1234" }),
    ],
  },
  oauth: {
    title: "OAuth client",
    text: "Not needed for a server that lets clients register themselves.",
    fields: [
      field("grant", "Grant", {
        type: "select",
        required: true,
        default: "authorization_code",
        options: options(GRANTS),
      }),
      field("clientId", "Client id"),
      field("clientSecret", "Client secret", { sensitive: true }),
      field("privateKey", "Private key, as PEM", { type: "text" }),
      field("issuer", "Issuer", { format: "uri" }),
      field("scopes", "Scopes", { type: "multiselect" }),
    ],
  },
};

/** @param {Visit} visit @param {string} path @param {() => unknown} changed */
export function credentialsPanel(visit, path, changed) {
  const { mcp } = visit;
  /** @type {Listing<Credential>} */
  const credentials = new Listing(visit, mcp, `${path}/credentials`, "credentials");

  /** @param {string} type @param {typeof KINDS.bearer} kind */
  const set = (type, { title, text, fields }) =>
    ask({
      title,
      text,
      fields: [...fields, SUBJECT],
      action: "Save",
      async run({ subject = "", headers, ...rest }) {
        const body = { type, ...rest, headers: Array.isArray(headers) ? headersOf(headers.map(String)) : undefined };
        await mcp.json("PUT", `${path}/credential`, { query: { subject: String(subject) }, body });
        changed();
      },
    });

  const signIn = () =>
    ask({
      title: "Connect an account",
      text: "The server's sign-in opens in a new window.",
      fields: [SUBJECT],
      action: "Continue",
      async run({ subject = "" }) {
        const { url } = await mcp.json("POST", `${path}/sign-in`, { query: { subject: String(subject) } });
        void connect(visit, url).then(changed);
      },
    });

  /** @param {Credential} credential */
  const remove = ({ subject }) =>
    confirm(
      "Remove",
      "this credential",
      "Calls that began with it fail. An OAuth token is revoked, if the server can do that.",
      async () => {
        await mcp.json("DELETE", `${path}/credential`, { query: { subject } });
        changed();
      },
    );

  const actions = [
    ...Object.entries(KINDS).map(([type, kind]) => button(kind.title, () => set(type, kind), "small")),
    button("Connect an account", signIn, "small"),
  ];
  /** @param {Credential[]} rows */
  const list = (rows) =>
    table(rows, {
      For: ({ subject }) => (subject ? literal(subject) : "Everyone"),
      Kind: kindOf,
      Changed: ({ updatedAt }) => ago(updatedAt),
      Actions: (credential) => button("Remove", () => remove(credential), "small danger"),
    });
  const none = html`<p class="muted">
    None. If the server wants a person to sign in, their call pauses and asks them to.
  </p>`;
  return { reload: credentials.reload, view: () => panel("Credentials", credentials.list(list, none), actions) };
}

/** @param {Credential} credential */
function kindOf({ type, headerNames, oauth }) {
  if (!oauth) return html`${KINDS[type].title} <small>${headerNames?.join(", ")}</small>`;
  return html`OAuth ${oauth.connected ? pill("Connected", "good") : pill("Not connected")}
    <small>${literal(oauth.scopes.join(" "))}</small>`;
}

/** @param {string[]} lines @returns {JsonObject} */
function headersOf(lines) {
  const pairs = lines.map((line) => /^([^:\s]+)\s*:\s*(.+)$/.exec(line)?.slice(1));
  if (!pairs.every((pair) => pair !== undefined)) throw new Error("Write each header as Name: value.");
  return Object.fromEntries(pairs);
}
