/** The one outbound HTTP client, with its address policy and limits. It never retries, redirects or keeps cookies. */
package dev.holdpoint.egress;
