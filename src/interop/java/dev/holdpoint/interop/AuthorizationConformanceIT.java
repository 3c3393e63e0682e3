package dev.holdpoint.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every authorization scenario that the official suite requires of a client, and its two for client credentials. */
class AuthorizationConformanceIT {

    /** What a tenant would set. The driver adds the client id and secret that the scenario hands out. */
    private static final Map<String, String> CREDENTIALS = Map.of(
            "auth/pre-registration", "{}",
            "auth/basic-cimd", "{\"clientMetadataUrl\":\"https://conformance-test.local/client-metadata.json\"}",
            "auth/client-credentials-basic", "{\"grant\":\"client_credentials\"}",
            "auth/client-credentials-jwt", "{\"grant\":\"client_credentials\"}");

    /** Here a client passes by giving up, so the reason is checked too. */
    private static final Map<String, String> REFUSALS = Map.of(
            "auth/scope-retry-limit", "insufficient_scope",
            "auth/resource-mismatch", "describes another resource",
            "auth/metadata-issuer-mismatch", "names another issuer",
            "auth/iss-supported-missing", "does not come from the authorization server",
            "auth/iss-wrong-issuer", "does not come from the authorization server",
            "auth/iss-unexpected", "does not come from the authorization server",
            "auth/iss-normalized", "does not come from the authorization server");

    static Stream<Arguments> scenarios() throws IOException {
        return Stream.concat(scenarios("2025-11-25", 14), scenarios("2026-07-28", 25));
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void passes(String revision, String scenario) {
        String output = ClientConformanceIT.outputOfPassing(revision, scenario, CREDENTIALS.getOrDefault(scenario, ""));

        if (REFUSALS.containsKey(scenario)) {
            assertThat(output).contains(ClientConformanceIT.DRIVER_FAILED, REFUSALS.get(scenario));
        } else {
            assertThat(output).doesNotContain(ClientConformanceIT.DRIVER_FAILED);
        }
    }

    /** From the suite's own list, which the first peer installs. */
    private static Stream<Arguments> scenarios(String revision, int expected) throws IOException {
        Peer.conformance();
        List<String> scenarios = Files
                .readAllLines(Peer.ROOT
                        .resolve("node/node_modules/@modelcontextprotocol/conformance/requirements/" + revision
                                + ".yaml"))
                .stream().filter(line -> line.startsWith("  - auth/")).map(line -> line.substring(4)).toList();
        assertThat(scenarios).hasSize(expected);
        return Stream
                .concat(scenarios.stream(), Stream.of("auth/client-credentials-basic", "auth/client-credentials-jwt"))
                .map(scenario -> Arguments.of(revision, scenario));
    }
}
