// A server on @modelcontextprotocol/server 2.x. Its argument is "default" (the SDK's own handler, for 2026-07-28)
// or "sessions" (for the 2025 revisions, where the SDK turns each round into in-band asks).
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import {
  createMcpHandler,
  createRequestStateCodec,
  inputRequired,
  McpServer,
  UrlElicitationRequiredError,
} from "@modelcontextprotocol/server";
import { InMemoryTaskStore, TasksExtension } from "@modelcontextprotocol/server/ext/tasks";
import { act, count, decided, FORM, LEGACY_LINK, LINK, listen, SAMPLE, withSessions } from "./common.js";

const codec = createRequestStateCodec({ key: crypto.getRandomValues(new Uint8Array(32)) });
const store = new InMemoryTaskStore();

function newServer() {
  const tasks = new TasksExtension(store, { defaultPollIntervalMs: 100 });
  const mcp = new McpServer(
    { name: "sdk2", version: "1" },
    { requestState: { verify: codec.verify }, extensions: [tasks] },
  );
  const asking = (name, ask, then) =>
    mcp.registerTool(name, {}, async ({ mcpReq }) => {
      const answer = mcpReq.inputResponses?.ask;
      return answer
        ? then(answer)
        : inputRequired({ inputRequests: { ask }, requestState: await codec.mint({ name }) });
    });
  let linked = false;

  mcp.registerTool("count", {}, count);
  asking("form", inputRequired.elicit(FORM), decided);
  asking("url", inputRequired.elicitUrl(LINK), decided);
  asking("sampling", inputRequired.createMessage(SAMPLE), (answer) => act(answer.content.text));
  asking("roots", inputRequired.listRoots(), (answer) => act(answer.roots[0].name));
  mcp.registerTool("links", {}, () => {
    linked = !linked;
    if (linked) throw new UrlElicitationRequiredError([LEGACY_LINK]);
    return act("ok");
  });
  mcp.registerTool("task", {}, async (context) => {
    const task = await tasks.create(context);
    const work = store.handle(task.taskId);
    work
      .requireInput({ ask: inputRequired.elicit(FORM) })
      .then(({ ask }) => work.complete(decided(ask)))
      .catch(console.error);
    return task;
  });
  return mcp;
}

listen(
  process.argv[2] === "sessions"
    ? withSessions(newServer, NodeStreamableHTTPServerTransport)
    : toNodeHandler(createMcpHandler(newServer)),
);
