package dev.holdpoint.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A request or a response. The names of its headers are in lower case. */
public record HttpMessage(String startLine, Map<String, String> headers, byte[] body) {

    /** Of a request. */
    public String path() {
        return startLine.substring(startLine.indexOf(' ') + 1, startLine.lastIndexOf(' '));
    }

    /** Of a response. */
    public int status() {
        return Integer.parseInt(startLine, 9, 12, 10);
    }

    public HttpMessage expect(int status) {
        if (status() != status) {
            throw new IllegalStateException("Expected " + status + " but got " + startLine + ": " + text());
        }
        return this;
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(body);
    }

    String text() {
        return new String(body, UTF_8);
    }
}
