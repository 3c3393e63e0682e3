package dev.holdpoint.protocol;

/** Names that the specification gives to headers and to keys of {@code _meta}. */
public final class Mcp {

    public static final String VERSION_HEADER = "MCP-Protocol-Version";
    public static final String SESSION_HEADER = "Mcp-Session-Id";
    public static final String METHOD_HEADER = "Mcp-Method";
    public static final String NAME_HEADER = "Mcp-Name";
    public static final String PARAM_HEADER_PREFIX = "Mcp-Param-";

    public static final String META = "_meta";
    public static final String RESERVED_PREFIX = "io.modelcontextprotocol/";
    public static final String PROTOCOL_VERSION = RESERVED_PREFIX + "protocolVersion";
    public static final String CLIENT_INFO = RESERVED_PREFIX + "clientInfo";
    public static final String CLIENT_CAPABILITIES = RESERVED_PREFIX + "clientCapabilities";
    public static final String SERVER_INFO = RESERVED_PREFIX + "serverInfo";
    public static final String LOG_LEVEL = RESERVED_PREFIX + "logLevel";
    public static final String SUBSCRIPTION_ID = RESERVED_PREFIX + "subscriptionId";
    public static final String TASKS_EXTENSION = RESERVED_PREFIX + "tasks";

    private Mcp() {}
}
