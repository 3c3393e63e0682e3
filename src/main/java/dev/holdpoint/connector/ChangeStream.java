package dev.holdpoint.connector;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The {@code subscriptions/listen} stream of revision 2026-07-28. */
final class ChangeStream implements Listening.Open {

    private final Wire wire;
    private final Thread reader;

    private ChangeStream(Wire wire, Thread reader) {
        this.wire = wire;
        this.reader = reader;
    }

    static ChangeStream open(Wire wire, Set<String> resources, Announcer announcer) throws Halt {
        Target target = wire.target();
        ObjectNode params = Json.object();
        ObjectNode filter = params.putObject("notifications").put("toolsListChanged", true);
        Stream.of("prompts", "resources").filter(target.enabled()::contains)
                .forEach(list -> filter.put(list + "ListChanged", true));
        resources.forEach(uri -> filter.withArrayProperty("resourceSubscriptions").add(uri));
        Message.Request request = Requests.modern(target, "subscriptions/listen", params);
        Inflow inflow = wire.post(request, Requests.modernHeaders(request, null), target.timeout(), () -> {});
        inflow.limit(null);
        return new ChangeStream(wire, Thread.startVirtualThread(() -> read(inflow, request, wire, announcer)));
    }

    @Override
    public boolean isOpen() {
        return reader.isAlive();
    }

    @Override
    public void close() {
        wire.cancel();
    }

    private static void read(Inflow inflow, Message.Request request, Wire wire, Announcer announcer) {
        try (inflow) {
            inflow.resultOf(request, message -> {
                if (message instanceof Message.Notification notification) {
                    announcer.ifChange(wire, notification);
                }
            });
        } catch (Halt _) {
            // However the stream ends, isOpen says so.
        }
    }
}
