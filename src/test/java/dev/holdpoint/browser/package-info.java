/** The widget and the console in real Chromium. These tests run with {@code -Pbrowser}. */
package dev.holdpoint.browser;
