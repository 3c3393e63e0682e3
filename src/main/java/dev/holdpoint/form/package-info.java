/**
 * Turns a server's {@code requestedSchema} into fields that can be shown, and checks an answer against them. It does no
 * I/O, and its time and memory are bounded whatever the schema holds.
 */
package dev.holdpoint.form;
