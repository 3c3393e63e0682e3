package dev.holdpoint.operations;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.stereotype.Component;

/** Spring reads a bare number as milliseconds, so a retention of "90" would erase everything. Ours must have a unit. */
@Component
class DurationsNeedUnits implements ConfigurationPropertiesBindHandlerAdvisor {

    private static final ConfigurationPropertyName OURS = ConfigurationPropertyName.of("holdpoint");

    @Override
    public BindHandler apply(BindHandler parent) {
        return new AbstractBindHandler(parent) {
            @Override
            public @Nullable Object onSuccess(ConfigurationPropertyName name, Bindable<?> target, BindContext context,
                    Object result) {
                ConfigurationProperty given = context.getConfigurationProperty();
                if (result instanceof Duration duration && given != null && OURS.isAncestorOf(name)
                        && (duration.isNegative() || given.getValue().toString().matches("\\s*\\+?\\d+\\s*"))) {
                    throw new IllegalArgumentException("A duration needs a unit and cannot be negative");
                }
                return super.onSuccess(name, target, context, result);
            }
        };
    }
}
