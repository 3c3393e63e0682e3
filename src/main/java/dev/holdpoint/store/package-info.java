/** What every table's code shares: ids, and statements that serve many callers at once. */
package dev.holdpoint.store;
