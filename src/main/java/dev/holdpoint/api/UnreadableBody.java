package dev.holdpoint.api;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.exc.InvalidTypeIdException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Says where a request body went wrong. It names fields and never their values. */
final class UnreadableBody {

    private UnreadableBody() {}

    static Problem explain(@Nullable Throwable cause) {
        return Problem.badRequest(switch (cause) {
            case UnrecognizedPropertyException unknown -> field(unknown) + " is not a field of this request. It takes: "
                    + unknown.getKnownPropertyIds().stream().map(String::valueOf).sorted().collect(joining(", ")) + ".";
            case InvalidTypeIdException untyped -> field(untyped) + " needs a 'type' that this route knows.";
            case MismatchedInputException mismatch ->
                field(mismatch) + " must be " + describe(mismatch.getTargetType()) + ".";
            case InputCoercionException overflow -> field(overflow) + " has a number that is out of range.";
            case StreamConstraintsException _ -> "The body is past a limit: JSON may nest "
                    + ApiConfiguration.MAX_JSON_DEPTH
                    + " deep and hold about two million names and values, a number may have 1000 digits and a name 50000.";
            case DatabindException invalid -> field(invalid) + " is not valid.";
            case JacksonException malformed -> "The body is not valid JSON" + place(malformed.getLocation())
                    + ". Check that it is UTF-8, its quotes and commas, and that no field comes twice.";
            case null, default -> "This request needs a JSON object as its body.";
        });
    }

    static String describe(@Nullable Class<?> declared) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(declared == null ? Object.class : declared);
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants()).map(value -> value.toString().toLowerCase(Locale.ROOT))
                    .collect(joining(", ", "one of: ", ""));
        } else if (type == String.class || type == URI.class) {
            return "a string";
        } else if (type == UUID.class) {
            return "a UUID";
        } else if (type == Boolean.class) {
            return "true or false";
        } else if (type == Integer.class || type == Long.class) {
            return "a whole number";
        }
        return type.isArray() || Collection.class.isAssignableFrom(type) ? "an array" : "one JSON object";
    }

    private static String field(JacksonException failure) {
        String path = failure.getPath().stream()
                .map(step -> step.getPropertyName() == null
                        ? "[" + step.getIndex() + "]"
                        : "." + step.getPropertyName())
                .collect(joining());
        return path.isEmpty() ? "The body" : "'" + StringUtils.truncate(path.replaceFirst("^\\.", "")) + "'";
    }

    private static String place(@Nullable TokenStreamLocation at) {
        return at == null || at.getLineNr() < 1 ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    }
}
