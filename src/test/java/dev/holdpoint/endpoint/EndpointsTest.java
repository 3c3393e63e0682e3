package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointsTest {

    private static final String URL = "https://mcp.example.com/mcp";

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();
    private final TestClient mcp = tenant.mcp();

    @Test
    void registersWithSafeDefaultsAndReplacesSettingsInPlace() {
        TestResponse created = mcp.put("/endpoints/billing", Map.of("url", " " + URL + "\n")).expect(201);
        assertThat(List.of(created.text("/url"), created.text("/protocolVersion"), created.text("/rerun")))
                .containsExactly(URL, "auto", "confirm");
        assertThat(created.at("/enable")).isEmpty();

        mcp.put("/endpoints/billing", Map.of("url", URL, "rerun", "never", "enable", List.of("roots"),
                "toolProtocolVersions", Map.of("refund", "2025-11-25"))).expect(200);

        TestResponse read = mcp.get("/endpoints/billing").expect(200);
        assertThat(read.text("/id")).isEqualTo(created.text("/id"));
        assertThat(List.of(read.text("/rerun"), read.text("/enable/0"), read.text("/toolProtocolVersions/refund")))
                .containsExactly("never", "roots", "2025-11-25");
    }

    @ParameterizedTest
    @CsvSource({"http://billing_mcp:8000/mcp, billing_mcp", "https://[2001:db8::1]:8443, [2001:db8::1]",
            "\uFEFFhttps://mcp.example.com/café, mcp.example.com"})
    void takesTheUrlsThatPeopleHave(String url, String host) {
        assertThat(mcp.put("/endpoints/billing", Map.of("url", url)).expect(201).text("/host")).isEqualTo(host);
    }

    @Test
    void aPrivateKeyMayHaveBeenSavedOnWindows() throws NoSuchAlgorithmException {
        mcp.put("/endpoints/billing", Map.of("url", URL));
        byte[] key = KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded();
        String pem = "\uFEFF-----BEGIN %1$s-----\r\n%2$s\r\n-----END %1$s-----\r\n".formatted("PRIVATE KEY",
                Base64.getMimeEncoder().encodeToString(key));

        mcp.put("/endpoints/billing/credential", Map.of("type", "oauth", "clientId", "c", "privateKey", pem))
                .expect(200);
    }

    @Test
    void anotherUrlDropsCredentialsAndConsent() {
        String id = mcp.put("/endpoints/billing", Map.of("url", URL)).text("/id");
        mcp.put("/endpoints/billing/consent/*", Map.of("effect", "allow")).expect(200);
        mcp.put("/endpoints/billing/credential", Map.of("type", "bearer", "token", "t")).expect(200);

        assertThat(mcp.put("/endpoints/billing", Map.of("url", URL + "2")).expect(200).text("/id")).isNotEqualTo(id);

        assertThat(mcp.get("/endpoints/billing/consent").expect(200).at("/rules")).isEmpty();
        assertThat(mcp.get("/endpoints/billing/credentials").expect(200).at("/credentials")).isEmpty();
    }

    @Test
    void aQueryIsNeverShownAndSurvivesARoundTrip() {
        TestResponse created = mcp.put("/endpoints/billing", Map.of("url", URL + "?key=hush")).expect(201);
        assertThat(created.body()).doesNotContain("hush");

        mcp.put("/endpoints/billing", Map.of("url", created.text("/url"), "timeoutSeconds", 5)).expect(200);

        Standing standing = node.bean(Standings.class)
                .read(Inquiry.about(tenant.id(), tenant.instance(), "billing", null)).orElseThrow();
        assertThat(standing.targetAsStored().url()).hasToString(URL + "?key=hush");
        assertThat(tenant.agent().get("/endpoints/billing").expect(200).json().has("url")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                               | url is required
            {"url":"mcp.example.com"}                                        | http or https
            {"url":"file:///mcp"}                                            | http or https
            {"url":"https://a b.example"}                                    | not a valid URL
            {"url":"https://me:hush@a.example"}                              | Set a credential
            {"url":"https://a.example/#hush"}                                | fragment
            {"url":"https://a.example/?…"}                                   | whole URL
            {"url":"https://a.example","protocolVersion":"2024-11-05"}       | 2025-03-26
            {"url":"https://a.example","toolProtocolVersions":{"a":null}}    | toolProtocolVersions
            {"url":"https://a.example","enable":["tools"]}                   | sampling
            {"url":"https://a.example","timeoutSeconds":0}                   | timeoutSeconds
            {"url":"https://a.example","rerun":"sometimes"}                  | rerun
            """)
    void badSettingsNameTheirCause(String body, String cause) {
        assertThat(mcp.put("/endpoints/billing", body).expect(400).text("/detail")).contains(cause)
                .doesNotContain("hush");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"type":"basic"}                                                 | bearer, headers or oauth
            {"type":"bearer"}                                                | token must be
            {"type":"bearer","token":"hush\\r\\nX-More: 1"}                  | one line
            {"type":"bearer","token":"hush","clientId":"c"}                  | only token
            {"type":"headers","headers":{}}                                  | 1 to 32
            {"type":"headers","headers":{"X-Key: hush":"a"}}                 | without a colon
            {"type":"headers","headers":{"Mcp-Session-Id":"hush"}}           | belongs to the protocol
            {"type":"headers","headers":{"X-Key":"hush","x-key":"hush"}}     | twice
            {"type":"oauth","grant":"password"}                              | client_credentials
            {"type":"oauth","grant":"client_credentials","clientId":"c"}     | clientSecret
            {"type":"oauth","clientSecret":"hush"}                           | need clientId
            {"type":"oauth","clientId":"c","privateKey":"hush"}              | PEM
            {"type":"oauth","clientMetadataUrl":"http://a.example/c.json"}   | https URL
            """)
    void badCredentialsNameTheirCauseAndNeverTheirSecret(String body, String cause) {
        mcp.put("/endpoints/billing", Map.of("url", URL));
        assertThat(mcp.put("/endpoints/billing/credential", body).expect(400).text("/detail")).contains(cause)
                .doesNotContain("hush");
    }

    @Test
    void secretsAreNeverShownAgain() {
        mcp.put("/endpoints/billing", Map.of("url", URL));
        TestResponse set = mcp.put("/endpoints/billing/credential",
                Map.of("type", "headers", "headers", Map.of("X-Api-Key", "hush"))).expect(200);
        mcp.put("/endpoints/billing/credential?subject=ada",
                Map.of("type", "oauth", "clientId", "c", "clientSecret", "hush")).expect(200);

        TestResponse list = mcp.get("/endpoints/billing/credentials").expect(200);

        assertThat(list.text("/credentials/0/headerNames/0")).isEqualTo("X-Api-Key");
        assertThat(list.text("/credentials/1/oauth/connected")).isEqualTo("false");
        assertThat(set.body() + list.body() + mcp.get("/endpoints/billing/credential").expect(200).body())
                .doesNotContain("hush");
    }

    @Test
    void listsComeInPages() {
        Stream.of("c", "a", "b").forEach(name -> mcp.put("/endpoints/" + name, Map.of("url", URL)).expect(201));

        TestResponse first = mcp.get("/endpoints?limit=2").expect(200);
        TestResponse last = mcp.get("/endpoints?limit=2&cursor=" + first.text("/next")).expect(200);

        assertThat(first.json().findValuesAsString("name")).containsExactly("a", "b");
        assertThat(last.json().findValuesAsString("name")).containsExactly("c");
        assertThat(last.json().has("next")).isFalse();
        mcp.get("/endpoints?cursor=a%00").expect(400);
    }

    @Test
    void aToolsNameMayHoldSlashesAndDots() {
        mcp.put("/endpoints/billing", Map.of("url", URL));
        mcp.put("/endpoints/billing/consent/files/read.v2", Map.of("effect", "deny")).expect(200);

        assertThat(mcp.get("/endpoints/billing/consent").text("/rules/0/tool")).isEqualTo("files/read.v2");
        mcp.delete("/endpoints/billing/consent/files/read.v2").expect(204);
        mcp.get("/endpoints/billing/consent/files/read.v2").expect(404);
    }

    @Test
    void simultaneousPutsMakeOneRow() {
        var puts = IntStream.range(0, 8).mapToObj(_ -> mcp.async(client -> {
            TestResponse endpoint = client.put("/endpoints/billing", Map.of("url", URL));
            client.put("/endpoints/billing/consent/*", Map.of("effect", "ask")).expect(200);
            client.put("/endpoints/billing/credential", Map.of("type", "bearer", "token", "t")).expect(200);
            return endpoint;
        })).toList();

        assertThat(puts.stream().map(put -> put.join().status())).containsOnly(200, 201).containsOnlyOnce(201);
    }

    @Test
    void onlyManageChangesAnythingAndOtherTenantsSeeNothing() {
        mcp.put("/endpoints/billing", Map.of("url", URL));
        TestClient other = node.newTenant().mcp();
        TestClient ada = tenant.mcp(tenant.newKeyFor("ada", "manage"));
        var bearer = Map.of("type", "bearer", "token", "t");

        for (TestClient narrow : List.of(tenant.agent(), ada)) {
            narrow.put("/endpoints/billing", Map.of("url", URL)).expect(403);
            narrow.put("/endpoints/billing/consent/*", Map.of("effect", "allow")).expect(403);
            narrow.delete("/endpoints/billing").expect(403);
        }
        tenant.agent().put("/endpoints/billing/credential", bearer).expect(403);
        assertThat(ada.put("/endpoints/billing/credential", bearer).expect(200).text("/subject")).isEqualTo("ada");
        for (String path : List.of("", "/consent", "/credentials", "/credential?subject=ada", "/tools")) {
            other.get("/endpoints/billing" + path).expect(404);
        }
        other.delete("/endpoints/billing").expect(404);
    }

    @Test
    void everyChangeIsAudited() {
        mcp.put("/endpoints/billing", Map.of("url", URL));
        mcp.put("/endpoints/billing/consent/refund", Map.of("effect", "deny"));
        mcp.put("/endpoints/billing/credential", Map.of("type", "bearer", "token", "t"));
        mcp.delete("/endpoints/billing/credential").expect(204);
        mcp.delete("/endpoints/billing").expect(204);

        assertThat(node.jdbc().sql("select type from event where tenant_id = ? and endpoint = 'billing' order by id")
                .param(tenant.id()).query(String.class).list()).containsExactly("endpoint.created", "consent.changed",
                        "credential.changed", "credential.deleted", "endpoint.deleted");
    }

    @Test
    void anInstanceTakesItsEndpointsWithIt() {
        mcp.put("/endpoints/billing", Map.of("url", URL));
        mcp.put("/endpoints/billing/credential", Map.of("type", "bearer", "token", "t"));

        tenant.api().delete(tenant.instancePath()).expect(204);
        tenant.api().put(tenant.instancePath(), Map.of()).expect(201);

        assertThat(mcp.get("/endpoints").expect(200).at("/endpoints")).isEmpty();
    }
}
