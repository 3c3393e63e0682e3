// A server on @modelcontextprotocol/sdk 1.x. Its argument is "streams", "json" or "resumable".
import { InMemoryEventStore } from "@modelcontextprotocol/sdk/examples/shared/inMemoryEventStore.js";
import { InMemoryTaskMessageQueue, InMemoryTaskStore } from "@modelcontextprotocol/sdk/experimental/tasks/index.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ErrorCode, McpError, UrlElicitationRequiredError } from "@modelcontextprotocol/sdk/types.js";
import { act, count, decided, FORM, LEGACY_LINK, listen, SAMPLE, text, withSessions } from "./common.js";

const mode = process.argv[2];
let patience = new AbortController();

function newServer() {
  const mcp = new McpServer(
    { name: "sdk1", version: "1" },
    {
      capabilities: { tasks: { cancel: {}, requests: { tools: { call: {} } } } },
      taskStore: new InMemoryTaskStore(),
      taskMessageQueue: new InMemoryTaskMessageQueue(),
    },
  );
  const client = mcp.server;
  const tool = (name, body) => mcp.registerTool(name, {}, body);
  let linked = false;

  tool("count", count);
  // With no options, the SDK asks on the session's GET stream.
  tool("form", async () => decided(await client.elicitInput(FORM)));
  tool("related_form", async ({ requestId }) =>
    decided(await client.elicitInput(FORM, { relatedRequestId: requestId, timeout: 600_000 })),
  );
  tool("url", async () => decided(await client.elicitInput(LEGACY_LINK)));
  tool("sampling", async () => act((await client.createMessage(SAMPLE)).content.text));
  tool("roots", async () => act((await client.listRoots()).roots[0].name));
  tool("links", () => {
    linked = !linked;
    if (linked) throw new UrlElicitationRequiredError([LEGACY_LINK]);
    return act("ok");
  });
  tool("impatient", async () => decided(await client.elicitInput(FORM, { signal: patience.signal })));
  // Gives up on the open asks of "impatient". The SDK cancels them just as it does when its minute is over.
  tool("time_out", () => {
    patience.abort(new McpError(ErrorCode.RequestTimeout, "Request timed out"));
    patience = new AbortController();
    return text("ok");
  });

  mcp.experimental.tasks.registerToolTask(
    "task",
    { execution: { taskSupport: "required" } },
    {
      async createTask({ taskStore, taskRequestedTtl }) {
        const task = await taskStore.createTask({ ttl: taskRequestedTtl, pollInterval: 100 });
        void (async () => {
          await taskStore.updateTaskStatus(task.taskId, "input_required");
          const answer = await client.elicitInput(FORM, { relatedTask: { taskId: task.taskId } });
          await taskStore.storeTaskResult(task.taskId, "completed", decided(answer));
        })().catch(console.error);
        return { task };
      },
      getTask: ({ taskId, taskStore }) => taskStore.getTask(taskId),
      getTaskResult: ({ taskId, taskStore }) => taskStore.getTaskResult(taskId),
    },
  );
  return mcp;
}

listen(
  withSessions(newServer, StreamableHTTPServerTransport, () => ({
    enableJsonResponse: mode === "json",
    eventStore: mode === "resumable" ? new InMemoryEventStore() : undefined,
  })),
);
