/**
 * The OpenAI Responses API, in front of any model server that speaks it. The tool loop is ours, and each tool call in
 * it is an ordinary call, so pausing and consent stay with {@code call}.
 *
 * <p>A conversation is the list of items that the client has sent and seen, whether we stored it or the client sends it
 * again. Two pure readings of that list do the bookkeeping: {@code Replay} is what the model sees, and {@code Backlog}
 * is what is still open. {@code Turn} is the loop.
 */
package dev.holdpoint.responses;
