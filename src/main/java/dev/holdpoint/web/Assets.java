package dev.holdpoint.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Which file a path stands for. */
final class Assets {

    /** No dot but the extension's, so no path can leave its folder. */
    private static final Pattern FILE = Pattern.compile("(/[a-z@][a-z0-9-]*){1,6}\\.(js|css|svg)");

    /** Each library's main module, by the folder that the library is served from. */
    private final Map<String, Resource> libraries;
    private final Map<String, Asset> found = new ConcurrentHashMap<>();

    Assets() throws IOException {
        libraries = Map.of(
                "/assets/vendor/lit-html/", library("lit-html"),
                "/assets/vendor/@lit/reactive-element/", library("reactive-element"));
    }

    /** The console has one page, which draws whatever its address names. */
    Asset console() {
        return read("/console.html").orElseThrow();
    }

    Optional<Asset> find(String path) {
        return FILE.matcher(path).matches() ? read(path) : Optional.empty();
    }

    private Optional<Asset> read(String path) {
        return Optional.ofNullable(found.computeIfAbsent(path, _ -> {
            try {
                Resource file = locate(path);
                return file.exists() ? Asset.of(file) : null;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }

    private Resource locate(String path) throws IOException {
        for (var library : libraries.entrySet()) {
            if (path.startsWith(library.getKey())) {
                return library.getValue().createRelative(path.substring(library.getKey().length()));
            }
        }
        return new ClassPathResource("web" + path);
    }

    /** The folder in its jar is named after the version, which only pom.xml should know. */
    private static Resource library(String name) throws IOException {
        return new PathMatchingResourcePatternResolver()
                .getResources("classpath*:META-INF/resources/_static/" + name + "/*/" + name + ".js")[0];
    }
}
