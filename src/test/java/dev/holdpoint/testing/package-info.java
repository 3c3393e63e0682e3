/** The harness: real nodes on real PostgreSQL, and a client for them. */
package dev.holdpoint.testing;
