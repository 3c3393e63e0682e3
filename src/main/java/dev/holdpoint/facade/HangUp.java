package dev.holdpoint.facade;

/** The client has gone, so its request gets no response. */
final class HangUp extends RuntimeException {

    HangUp() {
        super(null, null, false, false);
    }
}
