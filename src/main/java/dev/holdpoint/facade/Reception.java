package dev.holdpoint.facade;

import dev.holdpoint.call.CallView;

/** What became of a client's responses. */
sealed interface Reception {

    record Taken(CallView call) implements Reception {}

    /** The request is no longer as it was shown: somebody else was first, or it now needs a re-run. */
    record Moot() implements Reception {}

    /** The person has opened the sign-in page. The request resolves itself when they are done. */
    record SigningIn() implements Reception {}

    /** The request is still pending. The complaint names fields, and never values. */
    record Again(String complaint) implements Reception {}
}
