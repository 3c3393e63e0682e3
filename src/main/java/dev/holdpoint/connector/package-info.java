/**
 * Speaks every revision of MCP to a remote server, and turns whatever the server does into an
 * {@link dev.holdpoint.connector.Outcome}. It has no database: what is needed to go on is a
 * {@link dev.holdpoint.connector.Continuation}, which the caller keeps.
 */
package dev.holdpoint.connector;
