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

    private static final String JSON_OR_STREAM = "application/json, text/event-stream";

    private interface Sending {
        Inflow with(Map<String, String> credential) throws Halt;
    }

    private final Egress egress;
    private final Target target;

    private volatile LiveCredential credential;
    private volatile @Nullable Transfer current;
    private volatile boolean cancelled;
    private @Nullable ResultRoom results;

    Wire(Egress egress, Target target) {
        this(egress, target, new LiveCredential(target));
    }

    private Wire(Egress egress, Target target, LiveCredential credential) {
        this.egress = egress;
        this.target = target;
        this.credential = credential;
    }

    Target target() {
        return target;
    }

    LiveCredential credential() {
        return credential;
    }

    Mask mask() {
        return credential.mask();
    }

    /** Goes on with a kept session's credential, so that all the session's wires renew it as this target says. */
    void adopt(LiveCredential kept) {
        kept.renewBy(target.renewal());
        credential = kept;
    }

    /** Call it before the first request. */
    Wire keepingResultsIn(ResultRoom room) {
        results = room;
        return this;
    }

    /** A wire to the same target that is cancelled separately. */
    Wire another() {
        return new Wire(egress, target, credential);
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

    /** Sends once, with exactly the credential that the target was given. */
    Inflow post(Message message, Map<String, String> headers, Duration timeout, Runnable whenWritten) throws Halt {
        return send(message, with(target.headers(), headers, JSON_OR_STREAM), timeout, whenWritten);
    }

    /** For what only keeps up or ends a call, and so carries neither the call nor an answer. */
    Inflow postUpkeep(Message message, Map<String, String> headers, Duration timeout) throws Halt {
        return renewing(live -> send(message, with(live, headers, JSON_OR_STREAM), timeout, () -> {}));
    }

    Inflow get(Map<String, String> headers, @Nullable String lastEventId, Duration timeout) throws Halt {
        Inflow inflow = renewing(live -> {
            Map<String, String> all = with(live, headers, "text/event-stream");
            if (lastEventId != null) {
                all.put("Last-Event-ID", lastEventId);
            }
            return open(egress.prepare(Outbound.get(target.url(), all, timeout)), null);
        });
        if (!inflow.isStream()) {
            inflow.close();
            throw Halt.of(405, null, null);
        }
        return inflow;
    }

    void delete(Map<String, String> headers, Duration timeout) throws Halt {
        renewing(live -> {
            Map<String, String> all = with(live, headers, JSON_OR_STREAM);
            return open(egress.prepare(new Outbound("DELETE", target.url(), all, null, timeout)), null);
        }).finish();
    }

    /** Ends the request under way. Later ones are not sent. */
    void cancel() {
        cancelled = true;
        Transfer transfer = current;
        if (transfer != null) {
            transfer.cancel();
        }
    }

    /** A token often expires while a person thinks. After a 401, sends once more if there is another. */
    private Inflow renewing(Sending sending) throws Halt {
        Map<String, String> used = credential.headers();
        try {
            return sending.with(used);
        } catch (Halt halt) {
            if (halt.status() == 401 && halt.outcome() instanceof Outcome.Unauthorized why
                    && credential.renew(used, why)) {
                return sending.with(credential.headers());
            }
            throw halt;
        }
    }

    private Inflow send(Message message, Map<String, String> all, Duration timeout, Runnable whenWritten) throws Halt {
        all.put("Content-Type", "application/json");
        Transfer transfer = egress.prepare(Outbound.post(target.url(), all, message.bytes(), timeout));
        return open(transfer.whenWritten(whenWritten), message instanceof Message.Request sent ? sent.id() : null);
    }

    private static Map<String, String> with(Map<String, String> credential, Map<String, String> headers,
            String accept) {
        Map<String, String> all = new LinkedHashMap<>(credential);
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
