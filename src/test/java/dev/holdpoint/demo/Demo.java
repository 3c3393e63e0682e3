package dev.holdpoint.demo;

import dev.holdpoint.Holdpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Profile;

/**
 * Starts the service on its embedded PostgreSQL, beside a sample MCP server, and prints what to try.
 *
 * <p>The annotation is how Maven picks this main class among the tests. The profile keeps it out of every context.
 */
@SpringBootApplication
@Profile("never")
public final class Demo {

    private static final Path DATA = Path.of("target", "demo");

    private Demo() {}

    public static void main(String[] args) throws IOException {
        var application = new SpringApplication(Holdpoint.class);
        application.setDefaultProperties(
                Map.of("holdpoint.data-dir", DATA.toString(), "holdpoint.egress.allow", "127.0.0.1/32"));
        var settings = application.run(args).getEnvironment();
        String url = "http://127.0.0.1:" + settings.getRequiredProperty("local.server.port");
        Path operatorKey = Path.of(settings.getRequiredProperty("holdpoint.data-dir"), "operator.key");

        var shop = new Shop(url, Files.readString(operatorKey).strip());
        SpringApplication.getShutdownHandlers().add(shop::close);
        var chat = new Chat(shop);
        SpringApplication.getShutdownHandlers().add(chat::close);
        System.out.printf("""

                Holdpoint is running.

                A sample chat with the widget:  %s
                The console, by one-time link:  %s

                Or paste these into another terminal, one after another.

                %s
                """, chat.url(), shop.consoleLink(), shop.commands());
    }
}
