/** @import { Endpoint, Page } from "../types.js" */
import { html } from "../../vendor/lit.js";
import { button, empty, heading, table } from "../parts/layout.js";
import { Listing } from "../parts/remote.js";
import { addEndpoint, RERUNS } from "./endpoint-settings.js";

/** @type {Page} */
export function endpointsPage(visit) {
  /** @type {Listing<Endpoint>} */
  const endpoints = new Listing(visit, visit.mcp, "/endpoints", "endpoints");
  const add = button("Add an endpoint", () => addEndpoint(visit), "primary");
  if (visit.query.add) {
    history.replaceState(null, "", location.pathname);
    queueMicrotask(() => addEndpoint(visit));
  }
  return () => [
    heading("Endpoints", "The MCP servers that this agent may call.", endpoints.value?.items.length ? add : undefined),
    endpoints.list(
      (rows) =>
        table(rows, {
          Name: ({ name }) => html`<a href="${visit.home}/endpoints/${name}">${name}</a>`,
          URL: ({ url }) => html`<code>${url}</code>`,
          Protocol: ({ protocolVersion }) => protocolVersion,
          "Late answers": ({ rerun }) => RERUNS[rerun],
        }),
      empty(
        "No endpoints yet",
        "Give Holdpoint the URL of a remote MCP server. None of its tools runs without approval until you allow it.",
        add,
      ),
    ),
  ];
}
