// What the conformance suite's server scenarios call, on @modelcontextprotocol/server 2.x. Its argument is "default" (the
// SDK's own handler, for 2026-07-28) or "sessions" (for the 2025 revisions).
import { setTimeout as pause } from "node:timers/promises";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import {
  completable,
  createMcpHandler,
  createRequestStateCodec,
  inputRequired,
  McpServer,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { listen, SAMPLE, text, withSessions } from "./common.js";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
const WAV = "UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA=";
const IMAGE = { type: "image", data: PNG, mimeType: "image/png" };
const STRING = { type: "string" };

const codec = createRequestStateCodec({ key: crypto.getRandomValues(new Uint8Array(32)) });
const handler = createMcpHandler(newServer);

const words = (/** @type {string} */ said) => ({ type: "text", text: said });
const embedded = (uri = "test://embedded-resource") => ({
  type: "resource",
  resource: { uri, mimeType: "text/plain", text: "This is an embedded resource content." },
});
const prompt = (/** @type {object[]} */ ...contents) => ({
  messages: contents.map((content) => ({ role: "user", content })),
});
const form = (/** @type {object} */ properties, message = "Please fill this in.") =>
  inputRequired.elicit({ message, requestedSchema: { type: "object", properties } });
const titled = (/** @type {string} */ noun) => [1, 2, 3].map((n) => ({ const: `value${n}`, title: `${noun} ${n}` }));

/** Asks until every key has a response, and then reports them. */
async function asking(/** @type {any} */ { mcpReq }, /** @type {object} */ inputRequests, report = text) {
  return Object.keys(inputRequests).every((key) => mcpReq.inputResponses?.[key])
    ? report(`state-ok ${JSON.stringify(mcpReq.inputResponses)}`)
    : inputRequired({ inputRequests, requestState: await codec.mint({}) });
}

async function inSteps(/** @type {(step: number) => unknown} */ step) {
  for (const number of [0, 1, 2]) {
    await step(number);
    await pause(50);
  }
  return text("Done.");
}

function addTools(/** @type {McpServer} */ mcp) {
  const tool = (/** @type {string} */ name, /** @type {(context: any) => any} */ body) =>
    mcp.registerTool(`test_${name}`, { description: name }, body);
  const asks = (/** @type {string} */ name, /** @type {object} */ requests) =>
    tool(name, (context) => asking(context, requests));
  const logging = (/** @type {any} */ { mcpReq }) => inSteps((step) => mcpReq.log("info", `Step ${step}`));
  const name = form({ name: STRING });
  const confirm = form({ ok: { type: "boolean" } });
  const sample = inputRequired.createMessage(SAMPLE);
  const options = { ...STRING, enum: ["option1", "option2", "option3"] };

  tool("simple_text", () => text("This is a simple text response for testing."));
  tool("image_content", () => ({ content: [IMAGE] }));
  tool("audio_content", () => ({ content: [{ type: "audio", data: WAV, mimeType: "audio/wav" }] }));
  tool("embedded_resource", () => ({ content: [embedded()] }));
  tool("multiple_content_types", () => ({ content: [words("Multiple content types test:"), IMAGE, embedded()] }));
  tool("error_handling", () => ({ ...text("This tool intentionally returns an error for testing"), isError: true }));
  tool("tool_with_logging", logging);
  tool("logging_tool", logging);
  tool("tool_with_progress", ({ mcpReq }) =>
    inSteps((step) =>
      mcpReq.notify({
        method: "notifications/progress",
        params: { progressToken: mcpReq._meta.progressToken, progress: 50 * step, total: 100 },
      }),
    ),
  );
  tool("trigger_tool_change", () => (handler.notify.toolsChanged(), text("Changed.")));
  tool("trigger_prompt_change", () => (handler.notify.promptsChanged(), text("Changed.")));

  asks("sampling", { sample });
  asks("missing_capability", { sample });
  asks("streaming_elicitation", { name });
  asks("elicitation", { user: form({ username: STRING, email: STRING }) });
  asks("elicitation_sep1034_defaults", {
    user: form({
      name: { ...STRING, default: "John Doe" },
      age: { type: "integer", default: 30 },
      score: { type: "number", default: 95.5 },
      status: { ...STRING, enum: ["active", "inactive", "pending"], default: "active" },
      verified: { type: "boolean", default: true },
    }),
  });
  asks("elicitation_sep1330_enums", {
    choices: form({
      untitledSingle: options,
      titledSingle: { ...STRING, oneOf: titled("Option") },
      legacyEnum: { ...STRING, enum: ["opt1", "opt2", "opt3"], enumNames: ["One", "Two", "Three"] },
      untitledMulti: { type: "array", items: options },
      titledMulti: { type: "array", items: { anyOf: titled("Choice") } },
    }),
  });
  asks("input_required_result_elicitation", { user_name: name });
  asks("input_required_result_sampling", { capital_question: sample });
  asks("input_required_result_list_roots", { client_roots: inputRequired.listRoots() });
  asks("input_required_result_request_state", { confirm });
  asks("input_required_result_tampered_state", { confirm });
  asks("input_required_result_multiple_inputs", { name, sample, roots: inputRequired.listRoots() });
  // Holdpoint declares elicitation for every client, so a server behind it cannot tell that this one has only sampling.
  asks("input_required_result_capabilities", { sample });
  tool("input_required_result_multi_round", (context) =>
    asking(context, context.mcpReq.inputResponses ? { step2: form({ color: STRING }) } : { step1: name }),
  );
}

function addPrompts(/** @type {McpServer} */ mcp) {
  const add = (/** @type {string} */ name, /** @type {any} */ shape, /** @type {(given: any) => any} */ body) =>
    mcp.registerPrompt(`test_${name}`, { description: name, argsSchema: shape && z.object(shape) }, body);

  add("simple_prompt", undefined, () => prompt(words("This is a simple prompt for testing.")));
  add("prompt_with_arguments", { arg1: completable(z.string(), () => ["paris"]), arg2: z.string() }, (given) =>
    prompt(words(`Prompt with arguments: arg1='${given.arg1}', arg2='${given.arg2}'`)),
  );
  add("prompt_with_embedded_resource", { resourceUri: z.string() }, (given) => prompt(embedded(given.resourceUri)));
  add("prompt_with_image", undefined, () => prompt(IMAGE, words("Please analyze the image above.")));
  add("input_required_result_prompt", undefined, (context) =>
    asking(context, { user_context: form({ context: STRING }) }, (said) => prompt(words(said))),
  );
}

function addResources(/** @type {McpServer} */ mcp) {
  const add = (/** @type {string} */ name, /** @type {any} */ at, /** @type {(variables: any) => object} */ body) =>
    mcp.registerResource(name, at, { description: name }, (uri, variables) => ({
      contents: [{ uri: uri.href, ...body(variables) }],
    }));

  add("text", "test://static-text", () => ({ mimeType: "text/plain", text: "The static text resource." }));
  add("binary", "test://static-binary", () => ({ mimeType: "image/png", blob: PNG }));
  add("template", new ResourceTemplate("test://template/{id}/data", { list: undefined }), ({ id }) => ({
    mimeType: "application/json",
    text: JSON.stringify({ id }),
  }));
}

function newServer() {
  const mcp = new McpServer(
    { name: "fixture", version: "1" },
    { capabilities: { logging: {} }, requestState: { verify: codec.verify } },
  );
  addTools(mcp);
  addPrompts(mcp);
  addResources(mcp);
  return mcp;
}

listen(
  process.argv[2] === "sessions" ? withSessions(newServer, NodeStreamableHTTPServerTransport) : toNodeHandler(handler),
);
