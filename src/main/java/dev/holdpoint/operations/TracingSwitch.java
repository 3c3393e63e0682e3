package dev.holdpoint.operations;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/** Leaves tracing out unless there is a collector to send to, since even an unsampled span costs each request. */
class TracingSwitch implements AutoConfigurationImportFilter, EnvironmentAware {

    private boolean on;

    @Override
    public void setEnvironment(Environment environment) {
        on = Stream
                .of("management.opentelemetry.otlp.endpoint", "management.opentelemetry.tracing.export.otlp.endpoint")
                .map(environment::getProperty).anyMatch(StringUtils::hasText);
    }

    @Override
    public boolean[] match(@Nullable String[] configurations, AutoConfigurationMetadata metadata) {
        boolean[] kept = new boolean[configurations.length];
        for (int i = 0; i < kept.length; i++) {
            String name = String.valueOf(configurations[i]);
            kept[i] = on || !(name.contains(".opentelemetry.") || name.contains(".tracing."));
        }
        return kept;
    }
}
