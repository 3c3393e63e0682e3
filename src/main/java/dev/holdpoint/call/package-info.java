/**
 * The engine behind every door: the state machine of a call, the gate, and input requests.
 *
 * <p>{@code Transition} and {@code Reactions} decide, with no I/O. {@code Ledger} commits a decision in one statement.
 * {@code Attempt} drives a call on one node, through the {@code Gate}. Doors use {@link dev.holdpoint.call.Calls},
 * {@link dev.holdpoint.call.InputRequests} and {@link dev.holdpoint.call.Answers}.
 */
package dev.holdpoint.call;
