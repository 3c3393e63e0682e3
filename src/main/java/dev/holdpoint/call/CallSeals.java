package dev.holdpoint.call;

import dev.holdpoint.connector.Continuation;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.vault.Vault;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Seals each part of a call to its tenant, purpose and row. */
@Component
class CallSeals {

    private record Outcome(@Nullable String message, @Nullable JsonNode result, @Nullable JsonNode remote) {}

    private record Asked(List<Question> questions) {}

    /** One sealed column. */
    final class Part<T> {

        private final String purpose;
        private final Class<T> type;

        private Part(String purpose, Class<T> type) {
            this.purpose = purpose;
            this.type = type;
        }

        byte @Nullable [] seal(UUID tenantId, UUID row, @Nullable T value) {
            return value == null ? null : vault.seal(tenantId, purpose, row, Json.bytes(value));
        }

        @Nullable
        T open(UUID tenantId, UUID row, byte @Nullable [] sealed) {
            return sealed == null ? null : Json.MAPPER.readValue(vault.open(tenantId, purpose, row, sealed), type);
        }
    }

    final Part<ObjectNode> params = new Part<>("call.params", ObjectNode.class);
    final Part<Continuation> continuation = new Part<>("call.continuation", Continuation.class);
    final Part<Report> report = new Part<>("call.report", Report.class);
    private final Part<Outcome> outcome = new Part<>("call.outcome", Outcome.class);
    private final Part<Asked> asked = new Part<>("input_request.questions", Asked.class);
    private final Vault vault;

    CallSeals(Vault vault) {
        this.vault = vault;
    }

    byte @Nullable [] sealEnding(Origin call, @Nullable Ending ending) {
        return outcome.seal(call.tenantId(), call.id(),
                ending == null ? null : new Outcome(ending.message(), ending.result(), ending.remote()));
    }

    Ending openEnding(Origin call, CallStatus status, @Nullable String code, byte @Nullable [] sealed) {
        Outcome opened = outcome.open(call.tenantId(), call.id(), sealed);
        return opened == null
                ? new Ending(status, code, null, null, null)
                : new Ending(status, code, opened.message(), present(opened.result()), present(opened.remote()));
    }

    byte @Nullable [] sealQuestions(UUID tenantId, @Nullable InputRequest pending) {
        return pending == null ? null : asked.seal(tenantId, pending.id(), new Asked(pending.questions()));
    }

    List<Question> openQuestions(UUID tenantId, UUID requestId, byte @Nullable [] sealed) {
        Asked opened = asked.open(tenantId, requestId, sealed);
        return opened == null ? List.of() : opened.questions();
    }

    private static @Nullable JsonNode present(@Nullable JsonNode node) {
        return node == null || node.isNull() ? null : node;
    }
}
