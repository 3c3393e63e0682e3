// What the TypeScript peers share: the two requests of the benchmark, and the leanest client of the tool server.
import cluster from "node:cluster";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { Pool } from "undici";

/**
 * @typedef {{ name: string, arguments: object, requestState?: string, inputResponses?: object }} Params
 * @typedef {{ inputRequests?: { confirm: { params: object } }, requestState?: string }} Result
 * @typedef {object} Peer
 * @property {(params: Params) => Promise<{ id: string, result: Result }>} start Resolves once the result or pause is stored.
 * @property {(id: string, values: object) => Promise<Result>} answer Resolves once the result is stored.
 */

const toolServer = new Pool(String(process.env.TOOL_SERVER));

/**
 * @param {Params} params
 * @returns {Promise<Result>}
 */
export async function callTool(params) {
  const response = await toolServer.request({
    method: "POST",
    path: "/mcp",
    headers: { "content-type": "application/json", "mcp-protocol-version": "2026-07-28" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
  });
  return /** @type {{ result: Result }} */ (await response.body.json()).result;
}

/**
 * The retry that carries an answer.
 * @param {Params} params
 * @param {Result} asked
 * @param {object} content
 * @returns {Params}
 */
export function withAnswer(params, asked, content) {
  return { ...params, requestState: asked.requestState, inputResponses: { confirm: { action: "accept", content } } };
}

/**
 * Serves the peer from WORKERS processes. A connection stays with its worker.
 * @param {(worker: number) => Promise<Peer>} open
 */
export async function serve(open) {
  if (!cluster.worker) {
    // One at a time, since the first creates the tables.
    for (let i = 0; i < Number(process.env.WORKERS); i++) await once(cluster.fork(), "listening");
    return;
  }
  const peer = await open(cluster.worker.id);
  createServer(async (request, response) => {
    const [status, body] = request.method === "POST" ? await handle(peer, request) : [200, {}];
    response.statusCode = status;
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  }).listen(Number(process.env.PORT), "127.0.0.1");
}

/**
 * @param {Peer} peer
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<[number, object]>}
 */
async function handle(peer, request) {
  const body = /** @type {{ tool: string, arguments: object, values: object }} */ (await json(request));
  if (request.url !== "/calls") {
    const result = await peer.answer(String(request.url).slice("/input-requests/".length), body.values);
    return [200, { call: { status: "completed", result } }];
  }
  const { id, result } = await peer.start({ name: body.tool, arguments: body.arguments });
  return result.inputRequests
    ? [202, { inputRequest: { id, questions: [result.inputRequests.confirm.params] } }]
    : [200, { status: "completed", result }];
}
