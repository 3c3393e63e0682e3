/** Which nodes are alive, and the hints that they send each other. Both go through PostgreSQL alone. */
package dev.holdpoint.cluster;
