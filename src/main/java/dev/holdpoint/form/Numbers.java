package dev.holdpoint.form;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Exact numbers of a size that is safe to compute with: {@code 1e999999999} is short to write and endless to divide. */
final class Numbers {

    static final int MAX_DIGITS = 1000;

    private Numbers() {}

    /** Null if it is no number, or has too many digits on either side of the point. */
    static @Nullable BigDecimal of(JsonNode node) {
        BigDecimal number = node.decimalValueOpt().orElse(null);
        boolean modest = number != null && number.scale() <= MAX_DIGITS
                && (long) number.precision() - number.scale() <= MAX_DIGITS;
        return modest ? number : null;
    }
}
