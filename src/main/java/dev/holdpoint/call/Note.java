package dev.holdpoint.call;

/** Why a request is open again, needs a re-run or was withdrawn, in words for the person. */
enum Note {
    NOT_DELIVERED("Your answer did not reach the server, and nothing was done with it. Please send it again."),
    SIGN_IN("Your answer was not sent, because the server wants you to sign in again."),
    SERVER_GAVE_UP("The server has stopped waiting for this answer."),
    STREAM_LOST("The connection that carried this question was lost."),
    WENT_ON("The server went on without an answer."),
    LINKS_DONE("The server reports that this is finished."),
    SUPERSEDED("The server replaced this question with another."),
    CALL_ENDED("The call ended before an answer was sent.");

    private final String text;

    Note(String text) {
        this.text = text;
    }

    String text() {
        return text;
    }

    boolean callsForRerun() {
        return this == SERVER_GAVE_UP || this == STREAM_LOST;
    }
}
