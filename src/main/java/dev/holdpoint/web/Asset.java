package dev.holdpoint.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.core.io.Resource;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.util.DigestUtils;

/** A file as it is served. Its ETag is weak, or Tomcat would not compress it. */
record Asset(MediaType type, byte[] content, String etag) {

    /** JSDoc is a fifth of the widget's weight, and no browser reads it. A library's licence stays. */
    private static final Pattern JSDOC = Pattern.compile("/\\*\\*(?!\\s*\\* @license).*?\\*/", Pattern.DOTALL);

    static Asset of(Resource file) throws IOException {
        // Line breaks stay, so that a stack trace points at the right line of the source.
        byte[] content = JSDOC.matcher(file.getContentAsString(UTF_8))
                .replaceAll(comment -> comment.group().replaceAll("[^\n]", "")).getBytes(UTF_8);
        return new Asset(MediaTypeFactory.getMediaType(file).orElseThrow(), content,
                "W/\"" + DigestUtils.md5DigestAsHex(content) + "\"");
    }
}
