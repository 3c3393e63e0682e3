/** Time limits that cost next to nothing until they are reached. */
package dev.holdpoint.time;
