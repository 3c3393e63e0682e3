/** Who is asking and how far they reach: tenants, instances, keys, browser tokens and console sessions. */
package dev.holdpoint.tenancy;
