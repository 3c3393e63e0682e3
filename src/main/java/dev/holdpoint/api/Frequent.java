package dev.holdpoint.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a POST route that is on the way of every call, so that it is served by the {@link Shortcut}. Its method returns
 * nothing or what {@link JsonResponses} writes, and no other POST route may match its paths.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Frequent {
}
