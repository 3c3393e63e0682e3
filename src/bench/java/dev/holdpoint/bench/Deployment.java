package dev.holdpoint.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestTenant;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Running nodes of Holdpoint on one database, with the address of the tool server. */
record Deployment(TestDatabase database, List<Member> members, String toolServer) implements Contender {

    /** The names of the endpoints. Both are the tool server; the second is pinned to a legacy revision. */
    static final String MODERN = "modern";
    static final String LEGACY = "legacy";

    record Member(JarNode node, Heap heap) {}

    static Deployment start(JarNode node, TestDatabase database, String toolServer) throws Exception {
        return new Deployment(database, List.of(new Member(node.start(), Heap.of(node.process()))), toolServer);
    }

    static String authorization(TestTenant tenant) {
        return "Authorization: Bearer " + tenant.apiKey() + "\r\n";
    }

    Deployment and(Deployment other) {
        return new Deployment(database, Stream.concat(members.stream(), other.members.stream()).toList(), toolServer);
    }

    TestTenant newTenant() {
        TestTenant tenant = node().newTenant();
        register(tenant, MODERN, "/mcp", "auto");
        return tenant;
    }

    /** The door to a new endpoint whose questions come in-band. */
    RestDoor inBand(TestTenant tenant) {
        register(tenant, LEGACY, "/mcp", ToolServer.LEGACY);
        return RestDoor.of(tenant).to(LEGACY);
    }

    /** With a credential, so that the gate has one to read and open. */
    void register(TestTenant tenant, String name, String path, String revision) {
        String endpoint = "/endpoints/" + name;
        tenant.mcp().put(endpoint, Map.of("url", toolServer + path, "protocolVersion", revision)).expect(201);
        tenant.mcp().put(endpoint + "/credential", Map.of("type", "bearer", "token", "token-of-the-benchmark"))
                .expect(200);
        tenant.mcp().put(endpoint + "/consent/*", Map.of("effect", "allow")).expect(200);
    }

    void addModel(TestTenant tenant) {
        tenant.api().put(tenant.instancePath() + "/model", Map.of("baseUrl", toolServer + "/model")).expect(200);
    }

    JarNode node() {
        return members.getFirst().node();
    }

    double liveMiB() {
        return members.stream().mapToDouble(member -> member.heap().liveMiB()).sum();
    }

    @Override
    public List<Integer> ports() {
        return members.stream().map(member -> URI.create(member.node().url()).getPort()).toList();
    }

    @Override
    public List<ProcessHandle> processes() {
        return members.stream().map(member -> member.node().process()).toList();
    }

    @Override
    public boolean isJvm() {
        return true;
    }

    @Override
    public double allocatedBytes() {
        return members.stream().mapToLong(member -> member.heap().allocatedBytes()).sum();
    }

    /** Stops gracefully, so that a flight recording is written, and keeps the log. */
    @Override
    public void close() {
        for (Member member : members) {
            member.node().stop();
            try {
                Files.writeString(Options.OUTPUT.resolve("holdpoint.log"), member.node().output(), CREATE, APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
