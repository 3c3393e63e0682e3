package dev.holdpoint.form;

import java.math.BigDecimal;
import java.util.HashSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Checks the values of one answer. Its messages are for the person who typed them, and never repeat a value. */
final class ValueCheck {

    sealed interface Result {}

    record Fit(JsonNode sent) implements Result {}

    record Unfit(String why) implements Result {}

    /** For all the patterns of one answer: about half a second at the very worst. */
    private static final long PATTERN_STEPS = 50_000_000;
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private final boolean matchesPatterns;
    private long stepsLeft = PATTERN_STEPS;

    private ValueCheck(boolean matchesPatterns) {
        this.matchesPatterns = matchesPatterns;
    }

    static ValueCheck thorough() {
        return new ValueCheck(true);
    }

    /** Leaves out patterns, which are the one costly rule. */
    static ValueCheck quick() {
        return new ValueCheck(false);
    }

    Result of(Field field, JsonNode value) {
        return switch (field.type()) {
            case STRING -> value.isString() ? text(field, value.stringValue()) : new Unfit("Enter text.");
            case NUMBER, INTEGER -> number(field, value);
            case BOOLEAN -> value.isBoolean() ? new Fit(value) : new Unfit("Answer true or false.");
            case SELECT -> {
                JsonNode chosen = new Choices(field.options()).find(value);
                yield chosen == null ? new Unfit("Choose one of the options.") : new Fit(chosen);
            }
            case MULTISELECT -> value.isArray() ? list(field, value) : new Unfit("Send a list.");
        };
    }

    private Result text(Field field, String typed) {
        Format format = Format.named(field.format());
        // No such format has space around it, so that is left over from pasting.
        String text = format == null ? typed : typed.strip();
        int length = text.codePointCount(0, text.length());
        if (field.minLength() != null && length < field.minLength()) {
            return new Unfit("Enter at least " + counted(field.minLength(), "character") + ".");
        }
        if (field.maxLength() != null && length > field.maxLength()) {
            return new Unfit("Enter at most " + counted(field.maxLength(), "character") + ".");
        }
        if (format != null && !format.accepts(text)) {
            return new Unfit(format.advice());
        }
        BoundedPattern pattern = matchesPatterns && field.pattern() != null ? BoundedPattern.of(field.pattern()) : null;
        if (pattern != null) {
            if (pattern.steps(text) > stepsLeft) {
                return new Unfit("This is too long to check against the server's pattern. Enter less text.");
            }
            stepsLeft -= pattern.steps(text);
            if (!pattern.allows(text)) {
                return new Unfit("This does not match the pattern that the server asks for.");
            }
        }
        return new Fit(JSON.stringNode(text));
    }

    private static Result number(Field field, JsonNode value) {
        boolean whole = field.type() == Field.Type.INTEGER;
        BigDecimal number = Numbers.of(value);
        if (number == null && value.isNumber()) {
            return new Unfit("Enter a number of at most " + Numbers.MAX_DIGITS + " digits.");
        }
        if (number == null || (whole && number.stripTrailingZeros().scale() > 0)) {
            return new Unfit(whole ? "Enter a whole number." : "Enter a number.");
        }
        if (field.minimum() != null && number.compareTo(field.minimum()) < 0) {
            return new Unfit("Enter " + field.minimum().toPlainString() + " or more.");
        }
        if (field.maximum() != null && number.compareTo(field.maximum()) > 0) {
            return new Unfit("Enter " + field.maximum().toPlainString() + " or less.");
        }
        if (field.exclusiveMinimum() != null && number.compareTo(field.exclusiveMinimum()) <= 0) {
            return new Unfit("Enter more than " + field.exclusiveMinimum().toPlainString() + ".");
        }
        if (field.exclusiveMaximum() != null && number.compareTo(field.exclusiveMaximum()) >= 0) {
            return new Unfit("Enter less than " + field.exclusiveMaximum().toPlainString() + ".");
        }
        if (field.multipleOf() != null && number.remainder(field.multipleOf()).signum() != 0) {
            return new Unfit("Enter a multiple of " + field.multipleOf().toPlainString() + ".");
        }
        return new Fit(whole && !value.isIntegralNumber() ? JSON.numberNode(number.toBigInteger()) : value);
    }

    private static Result list(Field field, JsonNode values) {
        var choices = new Choices(field.options());
        var chosen = JSON.arrayNode();
        var seen = new HashSet<String>();
        for (JsonNode value : values) {
            JsonNode choice = choices.find(value);
            if (choice == null) {
                return new Unfit(
                        field.options() == null ? "Send a list of strings." : "Choose only among the options.");
            }
            if (field.options() != null && !seen.add(choice.toString())) {
                return new Unfit("Choose each option only once.");
            }
            chosen.add(choice);
        }
        if (field.minItems() != null && chosen.size() < field.minItems()) {
            return new Unfit("Choose at least " + field.minItems() + ".");
        }
        if (field.maxItems() != null && chosen.size() > field.maxItems()) {
            return new Unfit("Choose at most " + field.maxItems() + ".");
        }
        return new Fit(chosen);
    }

    private static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
