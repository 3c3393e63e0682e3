// A server that speaks only stdio, on @modelcontextprotocol/sdk 1.x.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { decided, FORM } from "./common.js";

const mcp = new McpServer({ name: "stdio", version: "1" });
mcp.registerTool("form", {}, async () => decided(await mcp.server.elicitInput(FORM)));
await mcp.connect(new StdioServerTransport());
