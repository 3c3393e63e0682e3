"""An agent on the Python SDK 2.x. Its argument is the SDK's connect mode.

It calls each of TOOLS at the MCP door, with and without elicitation, and prints how it was asked and what the tool said.
"""

import os
import sys
from typing import Any

import anyio
import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ElicitResult


def filled_in(schema: dict[str, Any]) -> dict[str, str]:
    """What a person fills in: nothing for an approval, and a reason for the servers' form."""
    return {"reason": "ok"} if "reason" in schema.get("properties", {}) else {}


async def answer_in_inbox(http: httpx2.AsyncClient, request_id: str) -> None:
    url = f"{os.environ['INBOX']}/{request_id}"
    question = (await http.get(url)).json()["questions"][0]
    await http.post(url, json={"action": "accept", "values": filled_in(question.get("schema", {}))})


async def call_each(http: httpx2.AsyncClient, askable: bool) -> None:
    asked: list[str] = []

    async def ask(_context: Any, params: Any) -> ElicitResult:
        asked.append(params.message)
        return ElicitResult(action="accept", content=filled_in(params.requested_schema))

    transport = streamable_http_client(os.environ["DOOR"], http_client=http)
    async with Client(transport, mode=sys.argv[1], elicitation_callback=ask if askable else None) as client:
        await client.list_tools()
        for name in os.environ["TOOLS"].split(","):
            asked.clear()
            told = 0
            result = await client.call_tool(name, {})
            while "requestId" in (call := result.meta["dev.holdpoint/call"]) and told < 5:
                told += 1
                await answer_in_inbox(http, call["requestId"])
                result = await client.call_tool("wait_for_call", {"callId": call["callId"]})
            print(f"{name} asked={len(asked)} told={told} {result.content[0].text}")


async def main() -> None:
    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {os.environ['KEY']}"}, timeout=60) as http:
        for askable in (True, False):
            await call_each(http, askable)


anyio.run(main)
