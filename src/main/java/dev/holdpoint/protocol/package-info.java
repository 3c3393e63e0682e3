/** The wire format of MCP, for both directions: JSON, JSON-RPC messages, revisions and SSE framing. No I/O. */
package dev.holdpoint.protocol;
