package dev.holdpoint.protocol;

/** What a peer sent cannot be read. The message names the cause and never quotes the input. */
public final class MalformedMessage extends RuntimeException {

    private final int code;

    MalformedMessage(int code, String cause) {
        super(cause, null, false, false);
        this.code = code;
    }

    /** The JSON-RPC error code with which a server refuses it. */
    public int code() {
        return code;
    }
}
