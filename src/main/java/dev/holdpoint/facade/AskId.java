package dev.holdpoint.facade;

import dev.holdpoint.call.RequestView;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The JSON-RPC id of an ask to a legacy client. It tells whichever node gets the response what that is for.
 *
 * @param topic where the node that holds the stream listens for notes on this ask
 * @param step the item's position in the {@link Questionnaire}
 */
record AskId(UUID topic, UUID requestId, int step, boolean rerun, boolean verbatim) {

    static Optional<AskId> in(String id) {
        List<String> parts = List.of(id.split("_", -1));
        try {
            return parts.size() != 5
                    ? Optional.empty()
                    : Optional.of(new AskId(UUID.fromString(parts.get(0)), UUID.fromString(parts.get(1)),
                            Integer.parseInt(parts.get(2)), parts.get(3).equals("r"), parts.get(4).equals("v")));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    String text() {
        return topic + "_" + requestId + "_" + step + (rerun ? "_r" : "_f") + (verbatim ? "_v" : "_w");
    }

    Ticket ticket() {
        return new Ticket(requestId, rerun, null, 0);
    }

    boolean isFor(RequestView request) {
        return requestId.equals(request.id()) && rerun == request.needsRerun();
    }
}
