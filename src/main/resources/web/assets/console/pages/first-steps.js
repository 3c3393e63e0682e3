/** @import { Visit } from "../types.js" */
import { icon, ICONS } from "../../card/notes.js";
import { html, nothing } from "../../vendor/lit.js";
import { linkButton, panel } from "../parts/layout.js";
import { Remote } from "../parts/remote.js";

/** The way from nothing to a first paused call. @param {string} home Empty while there is no instance. @param {number} done @param {unknown} [create] */
export function stepsView(home, done, create) {
  const steps = [
    ["Create an instance", "An instance is one of your agents. It owns endpoints and calls.", create],
    [
      "Add an endpoint",
      "An endpoint is a remote MCP server that the agent may call.",
      linkButton("Add an endpoint", `${home}/endpoints?add=1`),
    ],
    [
      "Call a tool",
      "Every tool asks for approval until you say otherwise, so your first call pauses for you.",
      linkButton("Try a tool", `${home}/try`),
    ],
  ];
  return panel(
    "Three steps to your first paused call",
    html`<ol class="steps">
      ${steps.map(
        ([title, text, action], i) =>
          html`<li>
            <span class="badge ${i < done ? "good" : i === done ? "busy" : ""}"
              >${i < done ? icon(ICONS.check) : i + 1}</span
            >
            <div>
              <b>${title}</b>
              <p class="help">${text}</p>
            </div>
            ${i === done ? action : nothing}
          </li>`,
      )}
    </ol>`,
  );
}

/** Shown until an instance has had a call. @param {Visit} visit */
export function firstSteps(visit) {
  /** @param {string} name */
  const any = async (name) => (await visit.mcp.json("GET", `/${name}`, { query: { limit: 1 } }))[name].length > 0;
  const done = new Remote(visit, async () => ((await any("calls")) ? 3 : (await any("endpoints")) ? 2 : 1));
  return () => (done.value && done.value < 3 ? stepsView(visit.home, done.value) : nothing);
}
