package dev.holdpoint.responses;

import java.util.function.BooleanSupplier;
import org.springframework.dao.DataAccessException;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes a response from its first event to its last. It is stored before the client hears that it has ended.
 *
 * @param store false if it stored nothing, as when the request said {@code store: false}
 */
record Delivery(Envelope envelope, Output output, BooleanSupplier store) {

    /** @param toolsStarted whether the same request, sent again, might run a tool again */
    ObjectNode deliver(BooleanSupplier toolsStarted, Runnable make) {
        Listener listener = output.listener();
        announce("created");
        announce("in_progress");
        try {
            make.run();
            keep();
        } catch (Listener.Gone _) {
            envelope.cancel();
            keep();
            return response();
        } catch (RuntimeException failure) {
            ApiError error = ApiError.of(failure);
            if (toolsStarted.getAsBoolean() || listener.isOpen()) {
                keepFailed(error, toolsStarted.getAsBoolean());
            }
            if (!listener.isOpen()) {
                throw error;
            }
        }
        listener.open();
        return announce(Items.status(envelope.json()));
    }

    /** The tools' results are not lost with the model's answer: the client can go on from the failed response. */
    private void keepFailed(ApiError error, boolean toolsStarted) {
        if (toolsStarted) {
            error.notToBeRetried()
                    .adding("Tools were called before this failure, and the same request may call them again.");
        }
        envelope.fail(error);
        try {
            if (keep()) {
                String id = Items.id(envelope.json());
                envelope.fail(error.with("response_id", id).adding("To go on, send previous_response_id " + id + "."));
            }
        } catch (DataAccessException _) {
            // The first failure is the one to report, with no id to go on from.
        }
    }

    private boolean keep() {
        output.cutShort();
        return store.getAsBoolean();
    }

    private ObjectNode announce(String event) {
        ObjectNode response = response();
        output.listener().send(Output.event(event).set("response", response));
        return response;
    }

    private ObjectNode response() {
        return Envelope.around(envelope.json(), output.items());
    }
}
