package dev.holdpoint.testing;

import dev.holdpoint.Holdpoint;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The real application, in this JVM. It keeps its ports and its clock over a restart. */
public final class TestNode implements RunningNode {

    public static final String OPERATOR_KEY = "operator-key-of-the-tests-0123456789";
    static final String LOOPBACK = "127.0.0.0/8,::1/128";

    private static TestNode shared;

    private final TestDatabase database;
    private final TestClock clock;
    private final Map<String, String> settings = new HashMap<>();
    private volatile ConfigurableApplicationContext context;

    private TestNode(TestDatabase database, TestClock clock, String... extra) {
        this.database = database;
        this.clock = clock;
        settings.putAll(database.settings());
        settings.put("server.port", String.valueOf(Ports.free()));
        settings.put("management.server.port", String.valueOf(Ports.free()));
        settings.put("holdpoint.operator-key", OPERATOR_KEY);
        settings.put("holdpoint.egress.allow", LOOPBACK);
        // A busy build machine must not look like a database that is down.
        settings.put("spring.datasource.hikari.connection-timeout", "15000");
        settings.put("spring.datasource.hikari.data-source-properties.connectTimeout", "15");
        settings.put("spring.lifecycle.timeout-per-shutdown-phase", "5s");
        AtExit.close(this);
        restart(extra);
    }

    /** The node that most tests use, each with a tenant of its own. Never stop it, and move its clock only forward. */
    public static synchronized TestNode shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    /** A node on a new database. Each setting is {@code name=value}. */
    public static TestNode start(String... settings) {
        return start(TestDatabase.create(), settings);
    }

    public static TestNode start(TestDatabase database, String... settings) {
        return start(database, new TestClock(), settings);
    }

    /** A node whose clock is set before it starts. */
    public static TestNode start(TestDatabase database, TestClock clock, String... settings) {
        return new TestNode(database, clock, settings);
    }

    /** Another node on the same database, with the same clock. */
    public TestNode startPeer(String... settings) {
        return new TestNode(database, clock, settings);
    }

    /** Stops the node if it runs, and starts it with these settings added. */
    public void restart(String... extra) {
        stop();
        for (String setting : extra) {
            String[] parts = setting.split("=", 2);
            settings.put(parts[0], parts[1]);
        }
        var application = new SpringApplication(Holdpoint.class);
        application.setRegisterShutdownHook(false);
        application.addInitializers((GenericApplicationContext starting) -> starting.registerBean("testClock",
                Clock.class, () -> clock, definition -> definition.setPrimary(true)));
        context = application.run(settings.entrySet().stream().map(setting -> "--" + setting).toArray(String[]::new));
    }

    /** A graceful stop. */
    public void stop() {
        if (context != null) {
            context.close();
            context = null;
        }
    }

    @Override
    public void close() {
        stop();
    }

    @Override
    public String url() {
        return "http://127.0.0.1:" + settings.get("server.port");
    }

    @Override
    public String managementUrl() {
        return "http://127.0.0.1:" + settings.get("management.server.port");
    }

    @Override
    public String operatorKey() {
        return OPERATOR_KEY;
    }

    public TestClock clock() {
        return clock;
    }

    public TestDatabase database() {
        return database;
    }

    public ConfigurableApplicationContext context() {
        return context;
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public JdbcClient jdbc() {
        return bean(JdbcClient.class);
    }
}
