// A load balancer without affinity: each request goes to the next of NODES. Like nginx by default, it sends the node's
// own address as Host. For the conformance suite, which can send no key, KEY is added and /mcp stands for DOOR.
import { request as forward } from "node:http";
import { listen } from "./common.js";

const { NODES = "", KEY, DOOR } = process.env;
const nodes = NODES.split(",").map((node) => new URL(node));
let turn = 0;

listen((request, response) => {
  const node = nodes[turn++ % nodes.length];
  const headers = { ...request.headers, host: node.host, ...(KEY && { authorization: `Bearer ${KEY}` }) };
  const onward = forward(node, { method: request.method, path: DOOR ?? request.url, headers }, (reply) => {
    response.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
    reply.on("error", () => response.destroy()).pipe(response);
  });
  onward.on("error", () => response.destroy());
  response.on("close", () => response.writableEnded || onward.destroy());
  request.pipe(onward);
});
