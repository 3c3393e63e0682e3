package dev.holdpoint.operations;

import dev.holdpoint.vault.KeysetRefused;
import java.net.SocketException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.beans.BeanInstantiationException;
import org.springframework.boot.SpringBootExceptionReporter;
import org.springframework.boot.context.config.ConfigDataNotFoundException;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.annotation.Order;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** Tells of a wrong setting in one line. What is not recognised is a fault of ours, and keeps its stack trace. */
@Order(0)
class StartFailure implements SpringBootExceptionReporter {

    @Override
    public boolean reportException(Throwable failure) {
        Optional<String> line = explain(failure);
        line.ifPresent(text -> LoggerFactory.getLogger("Holdpoint").error("Cannot start: {}", text));
        return line.isPresent();
    }

    static Optional<String> explain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(30).map(StartFailure::explainOne)
                .filter(Objects::nonNull).findFirst().map(text -> text.strip().replaceAll("\\s+", " "));
    }

    private static @Nullable String explainOne(Throwable failure) {
        return switch (failure) {
            case Refusal _,KeysetRefused _ -> failure.getMessage();
            case IllegalArgumentException wrong when String.valueOf(wrong.getMessage()).startsWith("HOLDPOINT_") ->
                wrong.getMessage();
            // The parser's own message quotes the line, which may hold a secret.
            case YAMLException malformed -> "application.yaml, or a file that SPRING_CONFIG_IMPORT names, is not valid"
                    + " YAML in UTF-8. Correct it" + place(malformed) + ".";
            case ConfigDataNotFoundException _ -> "SPRING_CONFIG_IMPORT or SPRING_CONFIG_LOCATION names a file or"
                    + " directory that does not exist. Correct it, or put optional: before it.";
            case IllegalStateException unread when String.valueOf(unread.getMessage())
                    .startsWith("Unable to load config data") ->
                "SPRING_CONFIG_IMPORT or SPRING_CONFIG_LOCATION must name a .yaml or .properties file, or a directory"
                        + " as in configtree:/run/secrets/.";
            case BindException unbound -> explainSetting(unbound);
            case InvalidConfigurationPropertyValueException invalid ->
                variable(invalid.getName()) + " has a wrong value: " + invalid.getReason();
            case PortInUseException taken -> "Port " + taken.getPort()
                    + " is in use. Stop what uses it, or set SERVER_PORT and MANAGEMENT_SERVER_PORT.";
            case SocketException _ -> "This machine has no such address, or its port is not ours to use."
                    + " Check SERVER_ADDRESS and SERVER_PORT.";
            case FlywayValidateException _ -> "The database's schema is not one that this version made."
                    + " Run the version that last used it, or give this one an empty database.";
            case SQLException refused -> "The database cannot be used: " + refused.getMessage()
                    + " Check SPRING_DATASOURCE_URL, SPRING_DATASOURCE_USERNAME and SPRING_DATASOURCE_PASSWORD.";
            default -> null;
        };
    }

    /** A settings record words its own refusal. A converter's message would quote the value, which may be secret. */
    private static String explainSetting(BindException unbound) {
        String variable = variable(unbound.getName().toString());
        if (unbound.getCause() instanceof BeanInstantiationException refused) {
            String reason = String.valueOf(NestedExceptionUtils.getMostSpecificCause(refused).getMessage());
            return variable(reason).contains(variable) ? reason : variable + "_*: " + reason;
        }
        return variable + " must be " + switch (unbound.getTarget().getType().toClass().getSimpleName()) {
            case "int", "long", "Integer", "Long" -> "a whole number.";
            case "boolean", "Boolean" -> "true or false.";
            case "Duration" -> "a duration with its unit, as in 30s, 15m, 24h or 90d.";
            case "DataSize" -> "a size, as in 512KB or 8MB.";
            case "InetAddress" -> "an address of this machine, as in 127.0.0.1 or 0.0.0.0.";
            default -> "in the form that docs/configuration.md shows.";
        };
    }

    private static String place(YAMLException malformed) {
        if (!(malformed instanceof MarkedYAMLException marked)) {
            return "";
        }
        return Stream.of(marked.getContextMark(), marked.getProblemMark()).filter(Objects::nonNull)
                .map(mark -> " line " + (mark.getLine() + 1)).distinct()
                .collect(Collectors.joining(" to", " at", ""));
    }

    private static String variable(String setting) {
        return setting.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
    }
}
