package dev.holdpoint.testing;

/** A node that tests reach over HTTP, in this JVM or as a process. */
public interface RunningNode extends AutoCloseable {

    /** Without a trailing slash. */
    String url();

    String managementUrl();

    String operatorKey();

    @Override
    void close();

    /** A client with no key. */
    default TestClient client() {
        return new TestClient(url());
    }

    default TestClient operator() {
        return client().bearer(operatorKey());
    }

    /** The operator's client, under {@code /actuator}. */
    default TestClient actuator() {
        return new TestClient(managementUrl() + "/actuator").bearer(operatorKey());
    }

    default TestTenant newTenant() {
        return TestTenant.create(this);
    }
}
