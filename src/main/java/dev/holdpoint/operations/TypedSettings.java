package dev.holdpoint.operations;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.Ordered;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** An env file saved on Windows leaves a carriage return on every value, and a secret made with echo a line feed. */
class TypedSettings implements EnvironmentPostProcessor, Ordered {

    private static final Pattern LINE_END = Pattern.compile("[\r\n]+\\z");

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        clean(environment);
    }

    static void clean(ConfigurableEnvironment environment) {
        Map<String, Object> cleaned = new HashMap<>();
        environment.getSystemEnvironment().forEach((name, value) -> cleaned.put(name.replace("\uFEFF", ""),
                LINE_END.matcher(value.toString()).replaceFirst("")));
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment.getPropertySources().replace(name, new SystemEnvironmentPropertySource(name, cleaned));
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }
}
