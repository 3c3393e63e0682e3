"""A server on mcp 2.x, which serves every revision. A resolver asks in the way that the revision has."""

from itertools import cycle
from typing import Annotated

import mcp_types as types
from mcp.server.mcpserver import Context, Elicit, ElicitationResult, ListRoots, MCPServer, Resolve, Sample
from mcp.shared.exceptions import UrlElicitationRequiredError

from common import LINK, PORT, Confirmation, act, count, decided

server = MCPServer("sdk2")
server.add_tool(count)
linked = cycle([False, True])


def confirmation() -> Elicit[Confirmation]:
    return Elicit("Go ahead?", Confirmation)


def completion() -> Sample:
    hello = types.SamplingMessage(role="user", content=types.TextContent(type="text", text="Hello?"))
    return Sample([hello], max_tokens=9)


def folders() -> ListRoots:
    return ListRoots()


@server.tool()
def form(answer: Annotated[ElicitationResult[Confirmation], Resolve(confirmation)]) -> str:
    return decided(answer.action, getattr(answer, "data", None))


@server.tool()
async def in_band_form(ctx: Context) -> str:
    answer = await ctx.elicit("Go ahead?", Confirmation)
    return decided(answer.action, getattr(answer, "data", None))


@server.tool()
async def url(ctx: Context) -> str | types.InputRequiredResult:
    if ctx.protocol_version < "2026":
        return decided((await ctx.elicit_url(**LINK, elicitation_id="link-1")).action)
    if ctx.input_responses:
        return decided(ctx.input_responses["link"].action)
    ask = types.ElicitRequest(params=types.ElicitRequestURLParams(**LINK))
    return types.InputRequiredResult(input_requests={"link": ask})


@server.tool()
def links() -> str:
    if not next(linked):
        raise UrlElicitationRequiredError([types.ElicitRequestURLParams(**LINK, elicitation_id="link-1")])
    return act("ok")


@server.tool()
def sampling(answer: Annotated[types.CreateMessageResult, Resolve(completion)]) -> str:
    return act(answer.content.text)


@server.tool()
def roots(answer: Annotated[types.ListRootsResult, Resolve(folders)]) -> str:
    return act(answer.roots[0].name)


server.run("streamable-http", port=PORT)
