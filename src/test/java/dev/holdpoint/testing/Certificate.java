package dev.holdpoint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;

/** Self-signed, for the address 127.0.0.1 alone. The context presents it and trusts it. */
public record Certificate(File store, SSLContext context) {

    public static final String PASSWORD = "password";

    public static Certificate create() {
        File store = Scratch.directory().resolve("server.p12").toFile();
        char[] password = PASSWORD.toCharArray();
        try {
            Process keytool = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                    "-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1", "-storepass",
                    PASSWORD, "-keystore", store.toString()).start();
            assertThat(keytool.onExit().join().exitValue()).isZero();
            return new Certificate(store, SSLContexts.custom().loadKeyMaterial(store, password, password)
                    .loadTrustMaterial(store, password).build());
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
