/**
 * The MCP door: an MCP server, for every revision, in front of {@code call}. It holds no pause or consent logic.
 *
 * <p>{@code Door} speaks HTTP and {@code Methods} routes each request. {@code Attendance} stays with a call and brings
 * its questions to the client, in the {@code Way} that the client can take them. Nothing needs affinity: what a later
 * request must know travels in a session id, an ask's id or a {@code requestState}, or else lies in {@code Notes}.
 */
package dev.holdpoint.facade;
