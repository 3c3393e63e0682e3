package dev.holdpoint.vault;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

@ConfigurationProperties("holdpoint")
record VaultSettings(@Nullable String keysetFile) {

    KeysetFile file() {
        if (keysetFile == null || keysetFile.isBlank()) {
            throw new KeysetRefused("An external database needs HOLDPOINT_KEYSET_FILE, the same on every node."
                    + " Make one with: java -jar holdpoint.jar keyset create FILE");
        }
        return new KeysetFile(Path.of(keysetFile.strip()));
    }
}
