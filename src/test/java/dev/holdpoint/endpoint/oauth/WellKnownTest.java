package dev.holdpoint.endpoint.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WellKnownTest {

    @ParameterizedTest
    @CsvSource(textBlock = """
            https://a.example/mcp,       https://A.example:443/mcp/?key=1, true
            https://a.example,           https://a.example/v1/mcp,         true
            http://my_mcp:8000/,         http://my_mcp:8000/mcp,           true
            https://a.example/mcp,       https://a.example/mcp-2,          false
            https://a.example/mcp/admin, https://a.example/mcp,            false
            https://a.example/mcp,       http://a.example/mcp,             false
            https://a.example,           https://a.example:8443/mcp,       false
            https://a.example,           https://a.example.org/mcp,        false
            """)
    void aResourceCoversOnlyItselfAndThePathsBelowIt(URI resource, URI server, boolean covered) {
        assertThat(WellKnown.covers(resource, server)).isEqualTo(covered);
    }

    @Test
    void aSecretInTheQueryGoesIntoNoMetadataRequest() {
        assertThat(WellKnown.resourceMetadata(URI.create("https://a.example/mcp?key=1"))).map(URI::toString)
                .containsExactly("https://a.example/.well-known/oauth-protected-resource/mcp",
                        "https://a.example/.well-known/oauth-protected-resource");
    }
}
