package dev.holdpoint.endpoint;

import static dev.holdpoint.facade.Guest.json;
import static dev.holdpoint.facade.Guest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.facade.Guest;
import dev.holdpoint.protocol.Revision;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** At the MCP door a sign-in is a link, and a server that lists nothing without one can still be signed in to. */
class DoorSignInTest extends OAuthScene {

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void acceptingTheLinkIsNotSigningIn(Revision client) {
        var guest = new Guest(client, Guest.ASKABLE,
                tenant.api().under("/mcp/assistant").header("Holdpoint-Subject", "ada"));
        assertThat(guest.toolNames()).contains("files__holdpoint_sign_in").doesNotContain("files__whoami");
        var links = new LinkedBlockingQueue<String>();

        var result = CompletableFuture.supplyAsync(() -> guest.converse("files__holdpoint_sign_in", ask -> {
            links.add(ask.at("/params/url").asString());
            return json("{'action':'accept'}");
        }), Thread::startVirtualThread);
        signIn(Guest.patiently().until(links::peek, Objects::nonNull), "ada");

        assertThat(text(result.join())).contains("signed in");
        assertThat(links).hasSize(1);
        assertThat(guest.toolNames()).contains("files__whoami").doesNotContain("files__holdpoint_sign_in");
        assertThat(text(guest.call("files__whoami").result())).isEqualTo("ada");
    }
}
