package dev.holdpoint.connector;

import dev.holdpoint.egress.Egress;
import dev.holdpoint.egress.EgressFailure;
import dev.holdpoint.egress.Outbound;
import dev.holdpoint.egress.Transfer;
import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** HTTP requests to one target, one after another, which another thread can cut short. */
final class Wire {

    private final Egress egress;
    private final Target target;

    private volatile @Nullable Transfer current;
    private volatile boolean cancelled;
    private @Nullable ResultRoom results;

    Wire(Egress egress, Target target) {
        this.egress = egress;
        this.target = target;
    }

    Target target() {
        return target;
    }

    /** Call it before the first request. */
    Wire keepingResultsIn(ResultRoom room) {
        results = room;
        return this;
    }

    /** A wire to the same target that is cancelled separately. */
    Wire another() {
        return new Wire(egress, target);
    }

    /** Sends a request and waits for its result. Whatever else the server says meanwhile is dropped. */
    JsonNode call(Message.Request request, Map<String, String> headers, Duration timeout) throws Halt {
        try (Inflow inflow = post(request, headers, timeout, () -> {})) {
            return inflow.resultOf(request, _ -> {});
        }
    }

    /** Sends a notification or a response, which has no result. */
    void tell(Message message, Map<String, String> headers, Duration timeout) throws Halt {
        try (Inflow inflow = post(message, headers, timeout, () -> {})) {
            Message.Failure error = inflow.status() == 202 ? null : inflow.firstError();
            if (error != null) {
                throw Halt.of(inflow.status(), error, null);
            }
            inflow.finish();
        }
    }

    Inflow post(Message message, Map<String, String> headers, Duration timeout, Runnable whenWritten) throws Halt {
        Map<String, String> all = with(headers, "application/json, text/event-stream");
        all.put("Content-Type", "application/json");
        Transfer transfer = egress.prepare(Outbound.post(target.url(), all, message.bytes(), timeout));
        return open(transfer.whenWritten(whenWritten), message instanceof Message.Request sent ? sent.id() : null);
    }

    Inflow get(Map<String, String> headers, @Nullable String lastEventId, Duration timeout) throws Halt {
        Map<String, String> all = with(headers, "text/event-stream");
        if (lastEventId != null) {
            all.put("Last-Event-ID", lastEventId);
        }
        Inflow inflow = open(egress.prepare(Outbound.get(target.url(), all, timeout)), null);
        if (!inflow.isStream()) {
            inflow.close();
            throw Halt.of(405, null, null);
        }
        return inflow;
    }

    void delete(Map<String, String> headers, Duration timeout) throws Halt {
        Map<String, String> all = with(headers, "application/json, text/event-stream");
        open(egress.prepare(new Outbound("DELETE", target.url(), all, null, timeout)), null).finish();
    }

    /** Ends the request under way. Later ones are not sent. */
    void cancel() {
        cancelled = true;
        Transfer transfer = current;
        if (transfer != null) {
            transfer.cancel();
        }
    }

    private Map<String, String> with(Map<String, String> headers, String accept) {
        Map<String, String> all = new LinkedHashMap<>(target.headers());
        all.putAll(headers);
        all.put("Accept", accept);
        return all;
    }

    /** Returns only a 2xx response. JSON-RPC errors come with any status, so the body of another is read first. */
    private Inflow open(Transfer transfer, @Nullable JsonNode requestId) throws Halt {
        if (results != null) {
            // Or this request could wait for the room that the one before it has.
            results.vacate();
        }
        current = transfer;
        if (cancelled) {
            transfer.cancel();
        }
        try {
            transfer.send();
        } catch (EgressFailure e) {
            throw Halt.of(e);
        }
        Inflow inflow = new Inflow(transfer, egress.maxResponseBytes(), results);
        int status = transfer.status();
        if (status / 100 == 2) {
            return inflow;
        }
        try (inflow) {
            String challenge = transfer.header("WWW-Authenticate");
            Message.Failure error = inflow.firstError();
            if (status == 401 || (status == 403 && challenge != null && challenge.contains("insufficient_scope"))) {
                throw Halt.unauthorized(status, challenge);
            }
            throw Halt.of(status, error, requestId);
        }
    }
}
