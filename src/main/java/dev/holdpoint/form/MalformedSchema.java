package dev.holdpoint.form;

/** The schema describes no form that a person could fill in. The message names the cause. */
public final class MalformedSchema extends RuntimeException {

    private static final long serialVersionUID = 1;

    MalformedSchema(String message) {
        super(message, null, false, false);
    }
}
