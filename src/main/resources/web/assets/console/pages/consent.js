/** @import { Effect, Tool, Visit } from "../types.js" */
import { warning } from "../../card/notes.js";
import { literal, prose } from "../../card/text.js";
import { html, nothing } from "../../vendor/lit.js";
import { live } from "../../vendor/lit-html/directives/live.js";
import { search } from "../navigation.js";
import { toast } from "../parts/feedback.js";
import { onChange } from "../parts/forms.js";
import { button, panel, pill } from "../parts/layout.js";
import { everything, Remote } from "../parts/remote.js";

const EFFECTS = /** @type {const} */ ([
  ["allow", "Allow", "good"],
  ["ask", "Ask", "warn"],
  ["deny", "Deny", "bad"],
]);

/** Consent, tool by tool. Rules show even while the server cannot list its tools. @param {Visit} visit @param {string} path */
export function consentPanel(visit, path) {
  const { mcp } = visit;
  /** @type {Remote<Map<string, Effect>>} */
  const rules = new Remote(
    visit,
    async () => new Map((await everything(mcp, `${path}/consent`, "rules")).map((rule) => [rule.tool, rule.effect])),
  );
  /** @type {Remote<{tools: Tool[], leftOut?: string[]}>} */
  const catalogue = new Remote(visit, () => mcp.json("GET", `${path}/tools`));
  const reload = () => Promise.all([rules.reload(), catalogue.reload()]);

  /** @param {string} tool @param {string} [effect] None removes the rule. */
  async function decide(tool, effect) {
    const rule = `${path}/consent/${encodeURIComponent(tool).replaceAll("%2F", "/")}`;
    await mcp.json(effect ? "PUT" : "DELETE", rule, { body: effect && { effect } }).then(() => toast("Saved"), toast);
    await reload();
  }

  /** @param {string} tool @param {Effect} current @param {number} i @param {string} label */
  const choices = (tool, current, i, label) =>
    html`<div class="segments" role="radiogroup" aria-label="Consent for ${label}">
      ${EFFECTS.map(
        ([effect, title, tone]) =>
          html`<label class=${tone}>
            <input
              type="radio"
              name="consent${i}"
              value=${effect}
              .checked=${live(effect === current)}
              @change=${onChange((value) => decide(tool, value))}
            />${title}
          </label>`,
      )}
    </div>`;

  /** @param {Tool} tool @param {number} i @param {Effect | undefined} own */
  const row = ({ name, description, annotations, consent }, i, own) =>
    html`<li>
      <div>
        ${visit.can("call") ? html`<a href="${visit.home}/try${search({ endpoint: visit.id, tool: name })}" title="Try this tool"><code>${literal(name)}</code></a>` : html`<code>${literal(name)}</code>`}
        ${annotations?.destructiveHint === true ? pill("Destructive", "bad") : nothing}
        <p class="help">${prose(description)}</p>
      </div>
      <div class="actions">
        ${own ? button("Use default", () => decide(name), "quiet small") : nothing}
        ${choices(name, own ?? consent, i, name)}
      </div>
    </li>`;

  /** @param {Map<string, Effect>} own */
  function list(own) {
    const { tools = [], leftOut = [] } = catalogue.value ?? {};
    const unlisted = [...own].filter(([name]) => name !== "*" && !tools.some((tool) => tool.name === name));
    const rows = [
      ...tools,
      ...unlisted.map(([name, consent]) => ({ name, consent, description: "The server does not list this tool now." })),
    ];
    return html`<ul class="rows">
        <li>
          <div>
            <b>Default</b>
            <p class="help">For tools with no rule of their own. Allow does not cover a destructive tool.</p>
          </div>
          <div class="actions">${choices("*", own.get("*") ?? "ask", -1, "all other tools")}</div>
        </li>
        ${rows.map((tool, i) => row(tool, i, own.get(tool.name)))}
      </ul>
      ${catalogue.problem ? html`<p class="muted">The server's tools appear here once the check passes.</p>` : nothing}
      ${warning(leftOut.length > 0 && `Left out for an invalid x-mcp-header: ${leftOut.join(", ")}`)}`;
  }

  return { reload, view: () => panel("Tools and consent", rules.view(list)) };
}
