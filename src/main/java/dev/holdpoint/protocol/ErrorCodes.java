package dev.holdpoint.protocol;

/** The error codes of JSON-RPC and of MCP. */
public final class ErrorCodes {

    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;
    public static final int INTERNAL_ERROR = -32603;
    public static final int HEADER_MISMATCH = -32020;
    public static final int MISSING_CAPABILITY = -32021;
    public static final int UNSUPPORTED_VERSION = -32022;
    /** Revision 2025-11-25 only. */
    public static final int URL_ELICITATION_REQUIRED = -32042;

    private ErrorCodes() {}
}
