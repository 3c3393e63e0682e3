/** MCP servers on loopback for tests and the demo: one on the official Java SDK, and one that a test can script. */
package dev.holdpoint.testing.servers;
