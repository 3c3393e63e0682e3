/** The client's side of MCP authorization on the wire: discovery, registration, codes and tokens. It stores nothing. */
package dev.holdpoint.endpoint.oauth;
