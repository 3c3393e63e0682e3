/**
 * The remote servers of an instance: where they are, which tools they have, who may run those and with what
 * credential. This package gives the gate its facts, in a {@link dev.holdpoint.endpoint.Standing}; it decides nothing.
 */
package dev.holdpoint.endpoint;
