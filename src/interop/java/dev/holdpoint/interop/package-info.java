/** Holdpoint against peers that others wrote: the official SDKs and the conformance suite. Runs with -Pinterop. */
package dev.holdpoint.interop;
