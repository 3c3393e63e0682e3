package dev.holdpoint.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.testing.TestClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Thousands of requests at once, each on a bare connection of its own, which costs the test next to nothing. */
final class Crowd implements AutoCloseable {

    private record Member(SocketChannel connection, StringBuilder heard) {}

    private final List<Member> members = new ArrayList<>();
    private final ByteBuffer buffer = ByteBuffer.allocate(4096);

    /** Returns once the request is sent. Without a body it is a GET. */
    void send(TestClient client, String path, Object body) {
        URI url = URI.create(client.base() + path);
        String json = body == null ? "" : TestClient.JSON.writeValueAsString(body);
        var request = new StringBuilder(body == null ? "GET " : "POST ").append(url.getRawPath())
                .append(url.getRawQuery() == null ? "" : "?" + url.getRawQuery())
                .append(" HTTP/1.1\r\nHost: ").append(url.getAuthority())
                .append("\r\nContent-Type: application/json\r\nContent-Length: ").append(json.getBytes(UTF_8).length);
        client.headers().forEach((name, value) -> request.append("\r\n").append(name).append(": ").append(value));
        try {
            var connection = SocketChannel.open(new InetSocketAddress(url.getHost(), url.getPort()));
            members.add(new Member(connection, new StringBuilder()));
            connection.write(UTF_8.encode(request + "\r\n\r\n" + json));
            connection.configureBlocking(false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the first one who was told this has heard so far. */
    Optional<String> whoHeard(String text) {
        members.forEach(this::listen);
        return members.stream().map(Member::heard).filter(heard -> heard.indexOf(text) >= 0).findFirst()
                .map(StringBuilder::toString);
    }

    long silent() {
        return members.stream().filter(member -> member.heard().isEmpty()).filter(member -> !listen(member)).count();
    }

    private boolean listen(Member member) {
        try {
            while (member.connection().isOpen() && member.connection().read(buffer.clear()) != 0) {
                if (buffer.position() == 0) {
                    member.connection().close();
                }
                member.heard().append(UTF_8.decode(buffer.flip()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return !member.heard().isEmpty();
    }

    @Override
    public void close() throws IOException {
        for (Member member : members) {
            member.connection().close();
        }
    }
}
