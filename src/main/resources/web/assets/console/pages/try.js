/** @import { Endpoint, Page, Tool, Visit } from "../types.js" */
import { failure } from "../../card/notes.js";
import { prose } from "../../card/text.js";
import { Problem } from "../../client/api.js";
import { html, nothing } from "../../vendor/lit.js";
import { keyed } from "../../vendor/lit-html/directives/keyed.js";
import { search } from "../navigation.js";
import { statusPill } from "../parts/format.js";
import { Fields, onChange, onSubmit } from "../parts/forms.js";
import { empty, heading, linkButton, panel } from "../parts/layout.js";
import { everything, Remote } from "../parts/remote.js";
import { connectButton } from "./connect.js";
import { followCall, outcomeView } from "./outcome.js";
import { toolFields } from "./tool-fields.js";

/** @type {Page} */
export function tryPage(visit) {
  const page = new Remote(visit, async () => {
    /** @type {Endpoint[]} */
    const endpoints = await everything(visit.mcp, "/endpoints", "endpoints");
    return endpoints.length
      ? bench(
          visit,
          endpoints.map(({ name }) => name),
        )
      : () => noEndpoint(visit);
  });
  return () => [
    heading("Try a tool", "A real call, through the same checks as your agent's."),
    page.view((view) => view()),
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
      ${names.map((name) => html`<option value=${name} .selected=${name === chosen}>${name}</option>`)}
    </select>
  </div>`;

/** @param {Visit} visit @param {string[]} endpoints */
function bench(visit, endpoints) {
  const { mcp, query, home } = visit;
  const choice = {
    endpoint: endpoints.find((name) => name === query.endpoint) ?? endpoints[0],
    tool: query.tool,
    subject: query.subject,
  };
  /** @type {Remote<{tools: Tool[]}>} */
  const catalogue = new Remote(visit, () =>
    mcp.json("GET", `/endpoints/${choice.endpoint}/tools`, { query: { subject: choice.subject } }),
  );
  const fields = new Fields([], "argument");
  /** @type {ReturnType<typeof followCall> | undefined} */
  let followed;
  let complaint = "";
  let busy = false;

  /** @param {Partial<typeof choice>} change */
  function choose(change) {
    history.replaceState(null, "", `${home}/try${search(Object.assign(choice, change))}`);
    if (change.endpoint) catalogue.value = undefined;
    if (!change.tool) void catalogue.reload();
    // A subject is chosen as its box loses the focus, and the form must not move under that click.
    if (!("subject" in change)) fields.errors = [];
    visit.redraw();
  }

  /** @param {Tool} tool @param {HTMLFormElement} form */
  async function call(tool, form) {
    const values = fields.read(form);
    if (busy || !values) return visit.redraw();
    [busy, complaint] = [true, ""];
    visit.redraw();
    try {
      const body = { ...choice, tool: tool.name, arguments: values };
      followed = followCall(visit, (await mcp.json("POST", "/calls", { query: { wait: 1 }, body })).id);
    } catch (error) {
      complaint = Problem.of(error).message;
    }
    busy = false;
    visit.redraw();
  }

  /** @param {{tools: Tool[]}} listed */
  function toolForm({ tools }) {
    const tool = tools.find(({ name }) => name === choice.tool) ?? tools[0];
    if (!tool) return html`<p class="muted">This server lists no tools.</p>`;
    fields.fields = toolFields(tool.inputSchema);
    return html`<form class="stack" novalidate @submit=${onSubmit((_, form) => call(tool, form))}>
      ${picker(
        "Tool",
        tools.map(({ name }) => name),
        tool.name,
        (name) => choose({ tool: name }),
      )}
      <p class="help">${prose(tool.description)}</p>
      ${keyed(tool.name, fields.view())} ${failure(complaint)}
      <div class="actions"><button class="primary" aria-disabled=${busy}>Call the tool</button></div>
    </form>`;
  }

  const request = () => [
    html`<div class="pair">
      ${picker("Endpoint", endpoints, choice.endpoint, (endpoint) => choose({ endpoint, tool: undefined }))}
      <div class="field">
        <label for="subject">Acting for <small>optional</small></label>
        <input
          id="subject"
          placeholder="A subject"
          value=${query.subject ?? ""}
          @change=${onChange((value) => choose({ subject: value.trim() || undefined }))}
        />
      </div>
    </div>`,
    catalogue.view(toolForm),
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
