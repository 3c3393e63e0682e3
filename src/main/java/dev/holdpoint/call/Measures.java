package dev.holdpoint.call;

import dev.holdpoint.form.Field;
import dev.holdpoint.protocol.Json;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What the audit trail keeps of content: field names and byte counts. */
final class Measures {

    private static final int MAX_NAMES = 100;
    private static final int MAX_NAME_LENGTH = 128;

    private Measures() {}

    static Map<String, Object> of(Collection<JsonNode> contents) {
        List<String> names = contents.stream()
                .flatMap(content -> content.propertyNames().stream())
                .filter(name -> name.length() <= MAX_NAME_LENGTH)
                .limit(MAX_NAMES)
                .toList();
        return Map.of("fields", names, "bytes", contents.stream().mapToLong(Measures::bytes).sum());
    }

    static Map<String, Object> ofQuestions(List<Question> questions) {
        List<String> kinds = questions.stream()
                .map(question -> question.getClass().getSimpleName().toLowerCase(Locale.ROOT))
                .toList();
        List<String> names = questions.stream()
                .flatMap(question -> question instanceof Question.Form form ? form.fields().stream() : Stream.empty())
                .map(Field::name)
                .filter(name -> name.length() <= MAX_NAME_LENGTH)
                .limit(MAX_NAMES)
                .toList();
        return Map.of("kinds", kinds, "fields", names);
    }

    static long bytes(JsonNode content) {
        return Json.length(content);
    }
}
