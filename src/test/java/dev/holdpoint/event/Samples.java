package dev.holdpoint.event;

import dev.holdpoint.store.Ids;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Writes events of a tenant's instance, each told apart by its {@code reference}. */
record Samples(TestNode node, TestTenant tenant) {

    Event write(String reference) {
        return write(reference, "call.completed", null, Ids.next());
    }

    Event write(String reference, String type, String subject, UUID callId) {
        var event = new Event(Ids.next(), tenant.id(), tenant.instance(), type, node.clock().instant(), "test", callId,
                null, "billing", "refund", subject, subject == null ? null : "chat-of-" + subject, reference, null,
                Map.of("bytes", 7));
        node.bean(Events.class).record(event);
        return event;
    }

    static List<String> references(TestResponse page) {
        return page.expect(200).at("/events").valueStream().filter(event -> event.has("reference"))
                .map(event -> event.get("reference").asString()).toList();
    }
}
