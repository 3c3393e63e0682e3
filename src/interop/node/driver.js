// The "client" that the conformance suite runs. It only uses Holdpoint's REST API, as an application would:
// it registers the suite's server, calls its tools and accepts what they ask. All that the suite sees is Holdpoint.
import { signIn } from "./sign-in.js";

const { HOLDPOINT_MCP_URL, HOLDPOINT_OAUTH, HOLDPOINT_API_KEY, MCP_CONFORMANCE_CONTEXT } = process.env;
const context = JSON.parse(MCP_CONFORMANCE_CONTEXT ?? "{}");
const subject = "ada";
const SAMPLES = { string: "text", number: 2, integer: 2, boolean: true, object: {}, array: [] };

async function api(method, path, body) {
  const response = await fetch(HOLDPOINT_MCP_URL + path, {
    method,
    headers: { Authorization: `Bearer ${HOLDPOINT_API_KEY}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  const json = text && JSON.parse(text);
  if (json.code === "authorization_required") {
    await connect(json.url);
    return api(method, path, body);
  }
  if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
  return json;
}

async function connect(startPage) {
  await signIn(startPage, (await api("POST", "/browser-tokens", { subject })).token);
}

async function answer({ id, version, inputRequest }) {
  const [question] = inputRequest.questions;
  if (question.kind !== "authorization") {
    return (await api("POST", `/input-requests/${inputRequest.id}`, { action: "accept", values: {} })).call;
  }
  await connect(question.url);
  return api("GET", `/calls/${id}?wait=30&after=${version}`);
}

function sampleCall({ name, inputSchema: { required = [], properties = {} } = {} }) {
  return { name, arguments: Object.fromEntries(required.map((key) => [key, SAMPLES[properties[key]?.type]])) };
}

function start({ name, arguments: given }) {
  return api("POST", "/calls", { endpoint: "suite", tool: name, arguments: given, subject });
}

async function finish(started) {
  let call = started;
  while (call.status === "input_required" || call.status === "working") {
    call = await (call.inputRequest ? answer(call) : api("GET", `/calls/${call.id}?wait=30&after=${call.version}`));
  }
  // One mock lists a tool that it cannot run.
  if (call.status !== "completed" && call.error?.remote?.code !== -32601) throw new Error(JSON.stringify(call));
}

async function callEveryTool() {
  const { tools } = await api("GET", "/endpoints/suite/tools?subject=" + subject);
  // Every call starts before any is answered, so that the suite can see one call's state leak into another.
  const calls = [];
  for (const call of context.toolCalls ?? tools.map(sampleCall)) calls.push(await start(call));
  for (const call of calls) await finish(call);
}

await api("PUT", "/endpoints/suite", { url: process.argv.at(-1), enable: ["sampling", "roots"] });
try {
  await api("PUT", "/endpoints/suite/consent/*", { effect: "allow" });
  if (HOLDPOINT_OAUTH) {
    const { client_id: clientId, client_secret: clientSecret, private_key_pem: privateKey } = context;
    const credential = { type: "oauth", clientId, clientSecret, privateKey, ...JSON.parse(HOLDPOINT_OAUTH) };
    await api("PUT", "/endpoints/suite/credential", credential);
  }
  await callEveryTool();
} finally {
  // This ends the endpoint's sessions. A mock does not stop while a stream is open.
  await api("DELETE", "/endpoints/suite");
}
