"""A server on mcp 1.x. Its argument is "streams", "json" or "stateless"."""

import sys
from itertools import cycle

from mcp import types
from mcp.server.fastmcp import Context, FastMCP
from mcp.shared.exceptions import UrlElicitationRequiredError

from common import LINK, PORT, Confirmation, act, count, decided

mode = sys.argv[1]
server = FastMCP("sdk1", port=PORT, json_response=mode == "json", stateless_http=mode == "stateless")
server.add_tool(count)
linked = cycle([False, True])


@server.tool()
async def form(ctx: Context) -> str:
    answer = await ctx.elicit("Go ahead?", Confirmation)
    return decided(answer.action, getattr(answer, "data", None))


@server.tool()
async def url(ctx: Context) -> str:
    return decided((await ctx.elicit_url(**LINK, elicitation_id="link-1")).action)


@server.tool()
def links() -> str:
    if not next(linked):
        raise UrlElicitationRequiredError([types.ElicitRequestURLParams(**LINK, elicitationId="link-1")])
    return act("ok")


@server.tool()
async def sampling(ctx: Context) -> str:
    hello = types.SamplingMessage(role="user", content=types.TextContent(type="text", text="Hello?"))
    return act((await ctx.session.create_message([hello], max_tokens=9)).content.text)


@server.tool()
async def roots(ctx: Context) -> str:
    return act((await ctx.session.list_roots()).roots[0].name)


server.run("streamable-http")
