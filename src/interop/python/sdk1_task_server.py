"""A server on mcp 1.x with a task, which only the SDK's low-level server has."""

import uvicorn
from mcp import types
from mcp.server.experimental.task_context import ServerTaskContext
from mcp.server.fastmcp.server import StreamableHTTPASGIApp
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.routing import Route

from common import PORT, Confirmation, count, decided

server = Server("sdk1-tasks")
server.experimental.enable_tasks()


def text(said: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(type="text", text=said)])


async def confirm(task: ServerTaskContext) -> types.CallToolResult:
    answer = await task.elicit("Go ahead?", Confirmation.model_json_schema())
    return text(decided(answer.action, answer.content and Confirmation(**answer.content)))


@server.list_tools()
async def list_tools() -> list[types.Tool]:
    as_task = types.ToolExecution(taskSupport="required")
    return [
        types.Tool(name="count", inputSchema={"type": "object"}),
        types.Tool(name="task", inputSchema={"type": "object"}, execution=as_task),
    ]


@server.call_tool()
async def call_tool(name: str, _arguments: dict) -> types.CallToolResult | types.CreateTaskResult:
    return text(count()) if name == "count" else await server.request_context.experimental.run_task(confirm)


sessions = StreamableHTTPSessionManager(server)
app = Starlette(routes=[Route("/mcp", StreamableHTTPASGIApp(sessions))], lifespan=lambda _: sessions.run())
uvicorn.run(app, host="127.0.0.1", port=PORT)
