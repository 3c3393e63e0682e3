/** The conventions that every route shares: JSON, problems, paging, request limits and the OpenAPI description. */
package dev.holdpoint.api;
