package dev.holdpoint.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestTenant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The official suite's required client scenarios. It judges what Holdpoint sends to its mock servers. */
class ClientConformanceIT {

    static final String DRIVER_FAILED = "Client exited with code";

    @ParameterizedTest
    @CsvSource(textBlock = """
            2025-11-25, initialize
            2025-11-25, tools_call
            2025-11-25, elicitation-sep1034-client-defaults
            2025-11-25, sse-retry
            2026-07-28, tools_call
            2026-07-28, request-metadata
            2026-07-28, sep-2322-client-request-state
            2026-07-28, http-standard-headers
            2026-07-28, http-custom-headers
            2026-07-28, http-invalid-tool-headers
            2026-07-28, json-schema-ref-no-deref
            """)
    void passes(String revision, String scenario) {
        assertThat(outputOfPassing(revision, scenario, "")).doesNotContain(DRIVER_FAILED);
    }

    /** {@code oauth} holds the fields of an oauth credential, or is empty for none. */
    static String outputOfPassing(String revision, String scenario, String oauth) {
        TestTenant tenant = PatientNode.shared().newTenant();
        // Without --force, the scenarios of extensions are skipped at every revision.
        Peer.Exit exit = Peer.conformance("client", "--command", "node driver.js", "--scenario", scenario,
                "--spec-version", revision, "--force", "--timeout", "120000")
                .with("HOLDPOINT_MCP_URL", tenant.mcp().base()).with("HOLDPOINT_API_KEY", tenant.apiKey())
                .with("HOLDPOINT_OAUTH", oauth).run();

        // A scenario that checked nothing ends with status 0 too.
        assertThat(exit.output()).containsPattern("Passed: ([1-9]\\d*)/\\1, 0 failed, 0 warnings");
        assertThat(exit.status()).as(exit.output()).isZero();
        return exit.output();
    }
}
