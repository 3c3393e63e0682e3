package dev.holdpoint.form;

/** What is wrong with one field of an answer. It never holds the value. */
public record FieldError(String field, String message) {}
