package dev.holdpoint.form;

import java.net.URI;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The four formats that MCP names. Any other is passed on to be shown, and is not checked. */
enum Format {
    EMAIL("Enter an email address, such as name@example.com."),
    URL("Enter a full address, such as https://example.com/page."),
    DATE("Enter a real date, as YYYY-MM-DD."),
    DATE_TIME("Enter a real date and time with its offset, as YYYY-MM-DDThh:mm:ssZ.");

    private static final int MAX_EMAIL_LENGTH = 320;
    private static final Pattern MAILBOX = Pattern.compile("[^@\\s]++@[^@\\s.]++(?:\\.[^@\\s.]++)*+");

    /** RFC 3339 is stricter than java.time: years have four digits and seconds are written. */
    private static final Pattern TIMESTAMP = Pattern
            .compile("(?i)\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?(Z|[+-]\\d\\d:\\d\\d)");

    private final String advice;

    Format(String advice) {
        this.advice = advice;
    }

    static @Nullable Format named(@Nullable String name) {
        return switch (name) {
            case "email" -> EMAIL;
            case "uri" -> URL;
            case "date" -> DATE;
            case "date-time" -> DATE_TIME;
            case null, default -> null;
        };
    }

    String advice() {
        return advice;
    }

    boolean accepts(String text) {
        try {
            return switch (this) {
                case EMAIL -> text.length() <= MAX_EMAIL_LENGTH && MAILBOX.matcher(text).matches();
                case URL -> URI.create(text).isAbsolute();
                case DATE -> text.length() == "YYYY-MM-DD".length() && LocalDate.parse(text).getYear() >= 0;
                case DATE_TIME -> TIMESTAMP.matcher(text).matches() && OffsetDateTime.parse(text).getYear() >= 0;
            };
        } catch (IllegalArgumentException | DateTimeException _) {
            return false;
        }
    }
}
