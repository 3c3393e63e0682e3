/** @import { Endpoint, Page, Tool, Visit } from "../types.js" */
import { failure } from "../../card/notes.js";
import { prose } from "../../card/text.js";
import { Problem } from "../../client/api.js";
import { html, nothing } from "../../vendor/lit.js";
import { go, search } from "../navigation.js";
import { statusPill } from "../parts/format.js";
import { Fields, onChange, onSubmit } from "../parts/forms.js";
import { empty, heading, linkButton, panel } from "../parts/layout.js";
import { everything, Remote } from "../parts/remote.js";
import { connectButton } from "./connect.js";
import { followCall, outcomeView } from "./outcome.js";
import { toolFields } from "./tool-fields.js";

/** @type {Page} */
export function tryPage(visit) {
  const endpoints = new Remote(visit, async () => {
    /** @type {Endpoint[]} */
    const all = await everything(visit.mcp, "/endpoints", "endpoints");
    const chosen = all.find(({ name }) => name === visit.query.endpoint) ?? all[0];
    return chosen ? bench(visit, all, chosen.name) : () => noEndpoint(visit);
  });
  return () => [
    heading("Try a tool", "A real call, through the same checks as your agent's."),
    endpoints.view((view) => view()),
  ];
}

/** @param {Visit} visit */
const noEndpoint = ({ can, home }) =>
  empty(
    "There is nothing to call yet",
    "Add an MCP server first.",
    can("manage") ? linkButton("Add an endpoint", `${home}/endpoints?add=1`) : nothing,
  );

/** @param {string} label @param {string[]} names @param {string | undefined} chosen @param {(name: string) => void} choose */
const picker = (label, names, chosen, choose) =>
  html`<div class="field">
    <label for=${label}>${label}</label>
    <select id=${label} @change=${onChange(choose)}>
      ${names.map((name) => html`<option value=${name} ?selected=${name === chosen}>${name}</option>`)}
    </select>
  </div>`;

/** @param {Visit} visit @param {Endpoint[]} endpoints @param {string} endpoint */
function bench(visit, endpoints, endpoint) {
  const { mcp, query, home } = visit;
  const { subject } = query;
  /** @param {Record<string, string>} change */
  const choose = (change) =>
    go(`${home}/try${search({ endpoint, tool: query.tool, subject, ...change })}`, { replace: true });
  const catalogue = new Remote(visit, async () => {
    /** @type {{tools: Tool[]}} */
    const { tools } = await mcp.json("GET", `/endpoints/${endpoint}/tools`, { query: { subject } });
    const tool = tools.find(({ name }) => name === query.tool) ?? tools[0];
    return { tools, tool, fields: new Fields(toolFields(tool?.inputSchema), "argument") };
  });
  /** @type {ReturnType<typeof followCall> | undefined} */
  let followed;
  let complaint = "";
  let busy = false;

  /** @param {unknown} _ @param {HTMLFormElement} form */
  async function call(_, form) {
    const { tool, fields } = catalogue.value ?? {};
    const values = fields?.read(form);
    if (busy || !values) return visit.redraw();
    [busy, complaint] = [true, ""];
    visit.redraw();
    try {
      const body = { endpoint, tool: tool?.name, arguments: values, subject };
      followed = followCall(visit, (await mcp.json("POST", "/calls", { query: { wait: 1 }, body })).id);
    } catch (error) {
      complaint = Problem.of(error).message;
    }
    busy = false;
    visit.redraw();
  }

  const request = () => [
    html`<div class="pair">
      ${picker(
        "Endpoint",
        endpoints.map(({ name }) => name),
        endpoint,
        (name) => choose({ endpoint: name, tool: "" }),
      )}
      <div class="field">
        <label for="subject">Acting for <small>optional</small></label>
        <input
          id="subject"
          placeholder="A subject"
          value=${subject ?? ""}
          @change=${onChange((value) => choose({ subject: value.trim() }))}
        />
      </div>
    </div>`,
    catalogue.view(({ tools, tool, fields }) =>
      tool
        ? html`<form class="stack" novalidate @submit=${onSubmit(call)}>
            ${picker(
              "Tool",
              tools.map(({ name }) => name),
              tool.name,
              (name) => choose({ tool: name }),
            )}
            <p class="help text">${prose(tool.description)}</p>
            ${fields.view()} ${failure(complaint)}
            <div class="actions"><button class="primary" aria-disabled=${busy}>Call the tool</button></div>
          </form>`
        : html`<p class="muted">This server lists no tools.</p>`,
    ),
    connectButton(visit, catalogue.problem?.url, catalogue.reload),
  ];

  const response = () =>
    followed?.view(({ call: made }) => [
      html`<div class="heading">
        ${statusPill(made.status)}<a href="${home}/calls/${made.id}">See the timeline</a>
      </div>`,
      outcomeView(visit, made),
    ]) ?? empty("No call yet", "Its questions and its result appear here.");

  return () =>
    html`<div class="halves">
      ${panel("Request", request())}
      <div class="stack">${response()}</div>
    </div>`;
}
