"""The FastMCP proxy in front of the tool server, for uvicorn. One connected client for all calls is its fastest way."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastmcp import FastMCP
from fastmcp.server.providers.proxy import FastMCPProxy, ProxyClient

client = ProxyClient(os.environ["TOOL_SERVER"] + "/mcp", mode="2026-07-28")


@asynccontextmanager
async def connected(_: FastMCP) -> AsyncIterator[None]:
    async with client:
        yield


proxy = FastMCPProxy(client_factory=lambda: client, lifespan=connected)
app = proxy.http_app(path="/mcp", json_response=True, stateless_http=True)
