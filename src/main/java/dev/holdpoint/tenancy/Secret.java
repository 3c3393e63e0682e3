package dev.holdpoint.tenancy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.holdpoint.vault.SecretFiles;
import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.util.StringUtils;

/** A key or token as its holder has it. Only its hash is stored, and it never prints. */
public record Secret(@JsonValue String text) {

    private static final String BEARER = "Bearer ";
    private static final SecureRandom RANDOM = new SecureRandom();

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Secret {
        text = SecretFiles.trim(text);
    }

    /** The prefix tells people and secret scanners what it is. */
    public static Secret generate(String prefix) {
        byte[] random = new byte[24];
        RANDOM.nextBytes(random);
        return new Secret(prefix + HexFormat.of().formatHex(random));
    }

    /** What the request's {@code Authorization: Bearer} header holds. */
    public static Optional<Secret> bearerOf(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> StringUtils.startsWithIgnoreCase(header, BEARER))
                .map(header -> new Secret(header.substring(BEARER.length())));
    }

    /** Takes the same time however much of a guess is right. */
    public boolean matches(Secret other) {
        return MessageDigest.isEqual(hash(), other.hash());
    }

    /** A fast hash is enough for 192 random bits. */
    byte[] hash() {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
