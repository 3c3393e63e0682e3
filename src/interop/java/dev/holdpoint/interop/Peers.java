package dev.holdpoint.interop;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The outside servers. Each starts when it is first wanted, and serves all tests until the JVM exits. */
enum Peers {
    TYPESCRIPT_1(() -> Peer.node("sdk1-server.js", "streams")),
    TYPESCRIPT_1_JSON(() -> Peer.node("sdk1-server.js", "json")),
    TYPESCRIPT_1_RESUMABLE(() -> Peer.node("sdk1-server.js", "resumable")),
    TYPESCRIPT_2(() -> Peer.node("sdk2-server.js", "default")),
    TYPESCRIPT_2_SESSIONS(() -> Peer.node("sdk2-server.js", "sessions")),
    PYTHON_1(() -> Peer.python("mcp1", "sdk1_server.py", "streams")),
    PYTHON_1_JSON(() -> Peer.python("mcp1", "sdk1_server.py", "json")),
    PYTHON_1_STATELESS(() -> Peer.python("mcp1", "sdk1_server.py", "stateless")),
    PYTHON_1_TASKS(() -> Peer.python("mcp1", "sdk1_task_server.py")),
    PYTHON_2(() -> Peer.python("mcp2", "sdk2_server.py")),
    FASTMCP(() -> Peer.python("mcp1", "fastmcp_server.py")),
    GO(() -> Peer.go("stateless")),
    GO_SESSIONS(() -> Peer.go("sessions")),
    EVERYTHING(() -> Peer.node("node_modules/@modelcontextprotocol/server-everything/dist/index.js", "streamableHttp")),
    JAVA(null);

    private static final Map<Peers, String> URLS = new ConcurrentHashMap<>();

    @SuppressWarnings("ImmutableEnumChecker") // A lambda without state.
    private final Supplier<Peer> process;

    Peers(Supplier<Peer> process) {
        this.process = process;
    }

    String url() {
        return URLS.computeIfAbsent(this, _ -> this == JAVA ? JavaSdkTools.serve().url() : start().url());
    }

    /** A process of the test's own, which it may restart and must close. */
    Peer start() {
        return process.get().serve();
    }
}
