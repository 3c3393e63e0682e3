package dev.holdpoint.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.Resource;

/** Editors save UTF-8. Spring would read application.properties as Latin-1, and so garble a path or a password. */
@Order(0)
class Utf8Properties extends PropertiesPropertySourceLoader {

    @Override
    public List<PropertySource<?>> load(String name, Resource resource, @Nullable Charset encoding) throws IOException {
        try {
            return super.load(name, resource, Objects.requireNonNullElse(encoding, UTF_8));
        } catch (IllegalStateException _) {
            throw new Refusal(resource.getFilename() + " has a malformed escape. Write each backslash twice.");
        }
    }
}
