/**
 * What happened, without content. One table is the audit trail, the feed and the webhook outbox, and each new row wakes
 * those who wait for it, on any node.
 */
package dev.holdpoint.event;
