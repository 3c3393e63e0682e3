package dev.holdpoint.egress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The policy as a pure decision: nothing here opens a connection. */
class AddressPolicyTest {

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1",
            "100.64.0.1", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1",
            "::10.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::a00:1", "2002:a00:1::"})
    void refusesWhatIsNotPublic(String address) {
        assertThat(permits(List.of(), address, true)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"93.184.216.34", "2606:2800:220:1::1"})
    void permitsPublicAddressesOverTlsOnly(String address) {
        assertThat(permits(List.of(), address, true)).isTrue();
        assertThat(permits(List.of(), address, false)).isFalse();
    }

    @Test
    void permitsTheOperatorsRangesInAnyWay() {
        List<String> ranges = List.of(" 10.1.0.0/16", "::1", "127.0.0.1/32\n", "");
        assertThat(permits(ranges, "10.1.2.3", false)).isTrue();
        assertThat(permits(ranges, "127.0.0.1", true)).isTrue();
        assertThat(permits(ranges, "::1", false)).isTrue();
        assertThat(permits(ranges, "10.2.0.1", true)).isFalse();
        assertThat(permits(ranges, "127.0.0.2", false)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "10.0.0.0/33", "10.0.0.300/8", "*", "cafe"})
    void namesTheRemedyForABadRange(String range) {
        assertThatThrownBy(() -> new AddressPolicy(List.of(range)))
                .hasMessageContainingAll("HOLDPOINT_EGRESS_ALLOW", range, "127.0.0.1/32");
    }

    @ParameterizedTest
    @CsvSource({"https://example.com/mcp,true", "http://my_service:8080,true", "ftp://example.com,false",
            "https://user:secret@example.com,false", "/mcp,false", "https:///mcp,false", "https://a:99999,false"})
    void knowsAWebAddress(String url, boolean expected) {
        assertThat(Egress.isWebAddress(URI.create(url))).isEqualTo(expected);
    }

    private static boolean permits(List<String> ranges, String address, boolean overTls) {
        return new AddressPolicy(ranges).permits(InetAddress.ofLiteral(address), overTls);
    }
}
