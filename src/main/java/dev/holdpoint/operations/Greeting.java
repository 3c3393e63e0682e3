package dev.holdpoint.operations;

import dev.holdpoint.tenancy.PublicUrl;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The last lines of a start: where the service is, and where its operator key is. Never the key itself. */
@Component
class Greeting {

    private static final Logger log = LoggerFactory.getLogger("Holdpoint");

    private final PublicUrl publicUrl;
    private final Environment environment;

    Greeting(PublicUrl publicUrl, Environment environment) {
        this.publicUrl = publicUrl;
        this.environment = environment;
    }

    @EventListener(ApplicationReadyEvent.class)
    void greet() {
        log.info("The operator key is in {}",
                environment.getProperty(Standalone.KEY_LOCATION, "HOLDPOINT_OPERATOR_KEY"));
        log.info("Holdpoint is ready at {}, with its console at {}", publicUrl.base(), publicUrl.resolve("/console"));
    }
}
