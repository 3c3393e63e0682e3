// An agent on a TypeScript SDK. Its argument is "sdk1", "sdk1-no-get", "sdk2" or "mcp-remote". It calls each of TOOLS at
// the MCP door, with and without elicitation, and prints how it was asked and what the tool said.
const { DOOR = "", INBOX, KEY, TOOLS = "" } = process.env;
const kind = process.argv[2];
const headers = { Authorization: `Bearer ${KEY}` };

/** What a person fills in: nothing for an approval, and a reason for the servers' form. */
const filledIn = (/** @type {object} */ properties) => ("reason" in properties ? { reason: "ok" } : {});

async function connect(/** @type {Function | undefined} */ ask) {
  const info = { name: kind, version: "1" };
  const capabilities = ask ? { elicitation: {} } : {};
  if (kind === "sdk2") {
    const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
    const client = new Client(info, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } });
    if (ask) client.setRequestHandler("elicitation/create", ask);
    await client.connect(new StreamableHTTPClientTransport(new URL(DOOR), { requestInit: { headers } }));
    return client;
  }
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { ElicitRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  const client = new Client(info, { capabilities });
  if (ask) client.setRequestHandler(ElicitRequestSchema, ask);
  await client.connect(await (kind === "mcp-remote" ? bridge() : http()));
  return client;
}

async function http() {
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  /** @type {typeof fetch} */
  const withoutGet = async (url, init) =>
    init?.method === "GET" ? new Response(null, { status: 405 }) : fetch(url, init);
  return new StreamableHTTPClientTransport(new URL(DOOR), {
    requestInit: { headers },
    fetch: kind === "sdk1-no-get" ? withoutGet : fetch,
  });
}

/** The recipe of docs/mcp-door.md for a host that speaks only stdio. */
async function bridge() {
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const options = ["--transport", "http-only", "--no-oauth", "--header", "Authorization:${AUTH}"];
  return new StdioClientTransport({
    command: "node",
    args: ["node_modules/mcp-remote/dist/proxy.js", DOOR, ...options],
    env: { AUTH: headers.Authorization, HOME: process.env.HOME ?? "" },
  });
}

async function answerInInbox(/** @type {string} */ requestId) {
  const request = await (await fetch(`${INBOX}/${requestId}`, { headers })).json();
  await fetch(`${INBOX}/${requestId}`, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify({ action: "accept", values: filledIn(request.questions[0].schema?.properties ?? {}) }),
  });
}

for (const askable of [true, false]) {
  let asked = 0;
  const ask = (/** @type {any} */ { params }) => {
    asked++;
    return { action: "accept", content: filledIn(params.requestedSchema.properties) };
  };
  const client = await connect(askable ? ask : undefined);
  await client.listTools();
  for (const name of TOOLS.split(",")) {
    let told = 0;
    asked = 0;
    let result = await client.callTool({ name, arguments: {} });
    for (let call; (call = result._meta["dev.holdpoint/call"]).requestId && told < 5; told++) {
      await answerInInbox(call.requestId);
      result = await client.callTool({ name: "wait_for_call", arguments: { callId: call.callId } });
    }
    console.log(`${name} asked=${asked} told=${told} ${result.content[0].text}`);
  }
  await client.close();
}
