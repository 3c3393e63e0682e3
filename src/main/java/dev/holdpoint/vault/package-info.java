/** Seals and opens content. A master keyset in a file wraps one data keyset for each tenant. */
package dev.holdpoint.vault;
