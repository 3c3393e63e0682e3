/** What {@code ./mvnw spring-boot:test-run} starts. None of it is in the jar. */
package dev.holdpoint.demo;
