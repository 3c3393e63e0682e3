"""A server on FastMCP 3."""

from fastmcp import Context, FastMCP

from common import LINK, PORT, Confirmation, act, count, decided

server = FastMCP("fastmcp")
server.tool(count)


@server.tool
async def form(ctx: Context) -> str:
    answer = await ctx.elicit("Go ahead?", Confirmation)
    return decided(answer.action, getattr(answer, "data", None))


@server.tool
async def url(ctx: Context) -> str:
    return decided((await ctx.session.elicit_url(**LINK, elicitation_id="link-1")).action)


@server.tool
async def sampling(ctx: Context) -> str:
    return act((await ctx.sample("Hello?", max_tokens=9)).text)


@server.tool
async def roots(ctx: Context) -> str:
    return act((await ctx.list_roots())[0].name)


# The banner would look for a newer version on the internet.
server.run("http", host="127.0.0.1", port=PORT, show_banner=False)
