"""A server behind the authorization routes of mcp 1.x. It admits anyone, and a restart forgets clients and tokens."""

from fastmcp import FastMCP
from fastmcp.server.auth.providers.in_memory import InMemoryOAuthProvider
from mcp.server.auth.settings import ClientRegistrationOptions

from common import PORT, count

issuer = InMemoryOAuthProvider(
    base_url=f"http://127.0.0.1:{PORT}", client_registration_options=ClientRegistrationOptions(enabled=True)
)
server = FastMCP("oauth", auth=issuer)
server.tool(count)
server.run("http", host="127.0.0.1", port=PORT, show_banner=False)
