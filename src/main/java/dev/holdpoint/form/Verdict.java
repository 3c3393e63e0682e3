package dev.holdpoint.form;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Whether an answer fits its form. */
public sealed interface Verdict {

    /** The content is what the server is to receive: defaults filled in, nulls left out, integers as integers */
    record Valid(ObjectNode content) implements Verdict {

        @Override
        public String toString() {
            return "Valid[" + content.size() + " fields]";
        }
    }

    record Invalid(List<FieldError> errors) implements Verdict {}
}
