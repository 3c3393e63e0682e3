package dev.holdpoint.operations;

import java.io.IOException;
import java.util.HashMap;
import org.postgresql.Driver;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.support.DefaultSingletonBeanRegistry;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.StringUtils;

/** With no database in the settings, starts one and fills in the secrets that are not given. */
class Standalone implements ApplicationContextInitializer<ConfigurableApplicationContext> {

    static final String KEY_LOCATION = "holdpoint.operator-key-location";

    private static final Logger log = LoggerFactory.getLogger(Standalone.class);

    static boolean applies(Environment environment) {
        String url = environment.getProperty("spring.datasource.url", "");
        if (!url.isBlank() && Driver.parseURL(url, null) == null) {
            throw new Refusal("SPRING_DATASOURCE_URL must have the form jdbc:postgresql://host:5432/database, with the"
                    + " user in SPRING_DATASOURCE_USERNAME and the password in SPRING_DATASOURCE_PASSWORD.");
        }
        return url.isBlank();
    }

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        ConfigurableEnvironment environment = context.getEnvironment();
        if (!applies(environment)) {
            return;
        }
        var directory = DataDirectory.of(environment);
        var settings = new HashMap<String, Object>();
        try {
            directory.create();
            if (!StringUtils.hasText(environment.getProperty("holdpoint.keyset-file"))) {
                settings.put("holdpoint.keyset-file", directory.keyset().toString());
            }
            if (!StringUtils.hasText(environment.getProperty("holdpoint.operator-key"))) {
                settings.put("holdpoint.operator-key", directory.operatorKey());
                settings.put(KEY_LOCATION, directory.operatorKeyFile().toString());
            }
            log.info("Starting the embedded PostgreSQL in {}", directory.path());
            var database = new EmbeddedDatabase(directory);
            // Registered first, so closed last.
            ((DefaultSingletonBeanRegistry) context.getBeanFactory()).registerDisposableBean("embeddedDatabase",
                    database::close);
            database.keepRunning();
            settings.put("spring.datasource.url", database.url());
            settings.put("spring.datasource.username", EmbeddedDatabase.USER);
            settings.put("spring.datasource.password", directory.databasePassword());
        } catch (IOException e) {
            throw new Refusal("The data directory " + directory.path() + " cannot be used (" + e
                    + "). Set HOLDPOINT_DATA_DIR to a directory of your own.");
        }
        environment.getPropertySources().addFirst(new MapPropertySource("standalone", settings));
    }
}
