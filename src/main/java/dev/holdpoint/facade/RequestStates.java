package dev.holdpoint.facade;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.vault.Vault;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/** Our {@code requestState}: sealed, and good only with the key and the request that it was given to. */
@Component
class RequestStates {

    private static final String PURPOSE = "request-state";
    private static final ObjectWriter CANONICAL = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    /** It never holds an answer. It needs no expiry, since its request has a deadline and is resolved only once. */
    record State(UUID callId, Ticket ticket, String origin) {}

    private final Vault vault;

    RequestStates(Vault vault) {
        this.vault = vault;
    }

    String seal(Turn turn, UUID callId, Ticket ticket) {
        Caller caller = turn.access().caller();
        return Base64.getUrlEncoder().withoutPadding().encodeToString(vault.seal(caller.tenantId(), PURPOSE,
                caller.keyId(), Json.bytes(new State(callId, ticket, origin(turn)))));
    }

    State open(Turn turn) {
        Caller caller = turn.access().caller();
        try {
            State state = Json.MAPPER.readValue(vault.open(caller.tenantId(), PURPOSE, caller.keyId(),
                    Base64.getUrlDecoder().decode(turn.text("requestState"))), State.class);
            if (state.origin().equals(origin(turn))) {
                return state;
            }
        } catch (IllegalArgumentException | Vault.Unreadable _) {
            // Refused below.
        }
        throw Refusal.invalidParams("This requestState was not given to this key for this request, and nothing was"
                + " done. Send it unchanged, with the original params.")
                .with(Json.object().put("reason", "invalid_request_state"));
    }

    private String origin(Turn turn) {
        Visit visit = turn.visit();
        ObjectNode params = turn.paramsForServer().without(Mcp.META);
        byte[] request = CANONICAL.writeValueAsBytes(Arrays.<@Nullable Object>asList(turn.access().caller().actor(),
                turn.access().instance(), visit.endpoint(), visit.subject(), turn.method(), params));
        return HexFormat.of().formatHex(vault.fingerprint(turn.access().tenantId(), PURPOSE, request));
    }
}
