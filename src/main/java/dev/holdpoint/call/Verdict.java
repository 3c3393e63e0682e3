package dev.holdpoint.call;

import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Target;
import dev.holdpoint.endpoint.Standing;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the gate says of a call that is about to leave for a server. */
sealed interface Verdict {

    record Go(Standing standing, Target target, @Nullable JsonNode definition) implements Verdict {}

    record NeedsApproval(@Nullable JsonNode definition) implements Verdict {}

    /** The target has the credential that would not do, if there was any. */
    record NeedsSignIn(String url, Target refused) implements Verdict {}

    /** The call cannot go on. */
    record Barred(Ending ending) implements Verdict {}

    /** The server could not be consulted just now. */
    record Unavailable(Fault fault) implements Verdict {}
}
