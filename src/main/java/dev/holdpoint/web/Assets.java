package dev.holdpoint.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;

/** Which file a path stands for. */
final class Assets {

    /** No dot but the extension's, so no path can leave its folder. */
    private static final Pattern FILE = Pattern.compile("(/[a-z@][a-z0-9-]*){1,6}\\.(js|css|svg)");

    /** Where each library's jar has its files. The versions are those in pom.xml. */
    private static final Map<String, String> LIBRARIES = Map.of(
            "/assets/vendor/lit-html/", "META-INF/resources/_static/lit-html/3.3.3/",
            "/assets/vendor/@lit/reactive-element/", "META-INF/resources/_static/reactive-element/2.1.2/");

    private final Map<String, Asset> found = new ConcurrentHashMap<>();

    /** The console has one page, which draws whatever its address names. */
    Asset console() {
        return read("/console.html").orElseThrow();
    }

    Optional<Asset> find(String path) {
        return FILE.matcher(path).matches() ? read(path) : Optional.empty();
    }

    private Optional<Asset> read(String path) {
        return Optional.ofNullable(found.computeIfAbsent(path, _ -> {
            Resource file = new ClassPathResource(locate(path));
            try {
                return file.exists() ? Asset.of(file) : null;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }

    private static String locate(String path) {
        for (var library : LIBRARIES.entrySet()) {
            if (path.startsWith(library.getKey())) {
                return library.getValue() + path.substring(library.getKey().length());
            }
        }
        return "web" + path;
    }
}
