/** What the operator uses: the embedded database, the actuator's endpoints, retention and the jar's commands. */
package dev.holdpoint.operations;
