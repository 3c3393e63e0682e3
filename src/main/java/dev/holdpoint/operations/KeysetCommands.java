package dev.holdpoint.operations;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.vault.KeysetFile;
import dev.holdpoint.vault.KeysetStatus;
import dev.holdpoint.vault.SecretFiles;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "keyset", description = "Create and rotate the master keyset.")
class KeysetCommands {

    @Command(description = "Write a new master keyset to FILE.")
    void create(@Parameters(paramLabel = "FILE") Path file) {
        new KeysetFile(file).create();
        System.out.println("Created " + file + ". Keep a copy: without it the data cannot be read.");
    }

    @Command(description = "List the ids of the keys in FILE.")
    void list(@Parameters(paramLabel = "FILE") Path file) {
        var keyset = new KeysetFile(file);
        keyset.keyIds().forEach(id -> System.out.println(id + (id == keyset.primaryId() ? " primary" : "")));
    }

    @Command(description = "Add a key to FILE and print its id. Give the file to every node before you promote it.")
    void add(@Parameters(paramLabel = "FILE") Path file) {
        System.out.println(new KeysetFile(file).add());
    }

    @Command(description = "Make a key the one that wraps.")
    void promote(@Parameters(paramLabel = "FILE") Path file, @Parameters(paramLabel = "ID") long id) {
        new KeysetFile(file).promote(id);
        System.out.println("Key " + id + " is primary. Give the file to every node, then POST /actuator/keyset.");
    }

    @Command(description = "Remove a key, if the running nodes say that nothing needs it. Takes the operator key.")
    void retire(@Parameters(paramLabel = "FILE") Path file, @Parameters(paramLabel = "ID") long id,
            @Option(names = "--node", paramLabel = "URL",
                    description = "A node's management port; repeat it for each. By default, this machine's.") @Nullable List<URI> nodes)
            throws InterruptedException {
        Environment settings = Commands.settings();
        List<URI> asked = nodes != null
                ? nodes
                : List.of(URI.create("http://127.0.0.1:" + settings.getProperty("management.server.port")));
        var statuses = new ArrayList<KeysetStatus>();
        for (URI node : asked) {
            statuses.add(status(node, settings));
        }
        Path before = new KeysetFile(file).retire(id, statuses);
        System.out.println("Key " + id + " is removed. Backups made before the rewrap open only with " + before
                + ": move that off this machine, and keep it for as long as you keep them.");
    }

    private static KeysetStatus status(URI node, Environment settings) throws InterruptedException {
        try (HttpClient http = HttpClient.newHttpClient()) {
            var request = HttpRequest.newBuilder(node.resolve("/actuator/keyset")).timeout(Duration.ofSeconds(30))
                    .header("Authorization", "Bearer " + operatorKey(settings)).build();
            HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
            if (response.statusCode() != 200) {
                throw new IOException("status " + response.statusCode());
            }
            return Json.MAPPER.readValue(response.body(), KeysetStatus.class);
        } catch (IOException | IllegalArgumentException e) {
            throw new Refusal("The key stays, since " + node + " did not say whether it is needed (" + e
                    + "). Name a running node with --node http://host:8081, and set HOLDPOINT_OPERATOR_KEY.");
        }
    }

    private static String operatorKey(Environment settings) throws IOException {
        String given = SecretFiles.trim(settings.getProperty("holdpoint.operator-key", ""));
        return given.isEmpty() ? SecretFiles.read(DataDirectory.of(settings).operatorKeyFile()) : given;
    }
}
