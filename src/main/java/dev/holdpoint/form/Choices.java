package dev.holdpoint.form;

import dev.holdpoint.form.Field.Option;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds the option that a value means, as the server wrote it: {@code 2.0} chooses {@code 2}. */
final class Choices {

    private final boolean anyString;
    private final Map<String, JsonNode> byKey = new HashMap<>();

    Choices(@Nullable List<Option> options) {
        anyString = options == null;
        if (options != null) {
            options.forEach(option -> byKey.putIfAbsent(key(option.value()), option.value()));
        }
    }

    @Nullable
    JsonNode find(JsonNode value) {
        return anyString && value.isString() ? value : byKey.get(key(value));
    }

    private static String key(JsonNode value) {
        BigDecimal number = Numbers.of(value);
        return value.getNodeType() + (number == null ? value.asString("") : number.stripTrailingZeros().toString());
    }
}
