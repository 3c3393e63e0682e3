/** Serves the widget and the console: static files that use only the public REST API. */
package dev.holdpoint.web;
