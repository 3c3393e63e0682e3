/** What must hold when nodes, the database and the network fail. */
package dev.holdpoint.chaos;
