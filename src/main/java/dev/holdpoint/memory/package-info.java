/** Keeps what is held for long, and large payloads, which are each within their limit, from filling the heap together. */
package dev.holdpoint.memory;
