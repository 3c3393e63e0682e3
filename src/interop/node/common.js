// What the two TypeScript SDK servers share: the same questions, a count of side effects, and sessions.
import { createServer } from "node:http";

export const FORM = {
  message: "Go ahead?",
  requestedSchema: { type: "object", properties: { reason: { type: "string" } }, required: ["reason"] },
};
export const LINK = { message: "Connect", url: "https://example.com/connect" };
export const LEGACY_LINK = { ...LINK, mode: "url", elicitationId: "link-1" };
export const SAMPLE = { messages: [{ role: "user", content: { type: "text", text: "Hello?" } }], maxTokens: 9 };

let effects = 0;

export const text = (said) => ({ content: [{ type: "text", text: String(said) }] });
export const count = () => text(effects);

export function act(said) {
  effects++;
  return text(said);
}

export const decided = (answer) =>
  answer.action === "accept" ? act(answer.content?.reason ?? "ok") : text(answer.action);

/** A request handler that gives each session its own server and transport. */
export function withSessions(newServer, Transport, options = () => ({})) {
  const sessions = new Map();
  return async (request, response) => {
    const id = request.headers["mcp-session-id"];
    let transport = sessions.get(id);
    if (id && !transport) return response.writeHead(404).end();
    if (!transport) {
      transport = new Transport({
        sessionIdGenerator: () => crypto.randomUUID(),
        onsessioninitialized: (given) => void sessions.set(given, transport),
        onsessionclosed: (given) => void sessions.delete(given),
        ...options(),
      });
      await newServer().connect(transport);
    }
    await transport.handleRequest(request, response);
  };
}

export const listen = (handler) => createServer(handler).listen(Number(process.env.PORT), "127.0.0.1");
