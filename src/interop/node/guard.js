// A real authorization server (oidc-provider), and a guard that lets only its tokens through to the MCP server at
// UPSTREAM. Any name and password sign in. POST /expire ends every access token, and GET /log tells what happened.
import { createServer, request as forward } from "node:http";
import { pipeline } from "node:stream";
import Provider from "oidc-provider";

const { PORT, UPSTREAM } = process.env;
const resource = `http://127.0.0.1:${PORT}/mcp`;
// Another site than Holdpoint's, as in real life, so that the browser applies its SameSite rules to the callback.
const issuer = `http://localhost:${PORT}`;
const metadataPath = "/.well-known/oauth-protected-resource/mcp";
const log = { grants: [], accounts: [] };
const issued = [];

const provider = new Provider(issuer, {
  scopes: ["offline_access", "tools"],
  rotateRefreshToken: true,
  features: {
    registration: { enabled: true },
    revocation: { enabled: true },
    resourceIndicators: {
      getResourceServerInfo: (_, audience) => ({ scope: "tools", audience, accessTokenTTL: 600 }),
    },
  },
});
provider.on("access_token.saved", (token) => issued.push(token));
provider.on("grant.success", ({ oidc }) => log.grants.push(oidc.params.grant_type));
const authorizationServer = provider.callback();

async function guard(request, response) {
  const token = await provider.AccessToken.find(request.headers.authorization?.replace("Bearer ", ""));
  if (token?.aud !== resource) {
    const challenge = `Bearer resource_metadata="${new URL(metadataPath, resource)}"`;
    response.writeHead(401, { "WWW-Authenticate": challenge }).end();
    return;
  }
  log.accounts.push(token.accountId);
  const headers = { ...request.headers, host: new URL(UPSTREAM).host };
  const upstream = forward(UPSTREAM, { method: request.method, headers }, (answer) => {
    response.writeHead(answer.statusCode, answer.headers).flushHeaders();
    pipeline(answer, response, () => {});
  });
  pipeline(request, upstream, () => {});
}

function json(response, body) {
  response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}

const routes = {
  "/mcp": guard,
  [metadataPath]: (_, response) =>
    json(response, { resource, authorization_servers: [issuer], scopes_supported: ["tools"] }),
  "/expire": async (_, response) => json(response, await Promise.all(issued.map((token) => token.destroy()))),
  "/log": (_, response) => json(response, log),
};

createServer((request, response) => (routes[request.url] ?? authorizationServer)(request, response)).listen(PORT);
