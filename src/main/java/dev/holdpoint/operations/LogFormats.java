package dev.holdpoint.operations;

import java.util.List;
import java.util.Locale;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.util.ClassUtils;

/** Refuses an unknown log format before Spring meets it, which prints a stack trace and leaves no log to explain in. */
class LogFormats implements EnvironmentPostProcessor {

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        for (String output : List.of("console", "file")) {
            if (!isKnown(environment.getProperty("logging.structured.format." + output, ""))) {
                throw new Refusal("LOGGING_STRUCTURED_FORMAT_" + output.toUpperCase(Locale.ROOT)
                        + " must be ecs, logstash or gelf. Leave it out for plain text.");
            }
        }
    }

    private static boolean isKnown(String format) {
        return format.isEmpty() || List.of("ecs", "logstash", "gelf").contains(format.toLowerCase(Locale.ROOT))
                || ClassUtils.isPresent(format, null);
    }
}
