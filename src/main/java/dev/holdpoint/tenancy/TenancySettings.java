package dev.holdpoint.tenancy;

import dev.holdpoint.vault.SecretFiles;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

@ConfigurationProperties("holdpoint")
record TenancySettings(@DefaultValue("") String operatorKey, @Nullable String publicUrl,
        @DefaultValue("12h") Duration sessionLifetime) {

    TenancySettings {
        operatorKey = SecretFiles.trim(operatorKey);
        if (operatorKey.length() < 32) {
            throw new IllegalArgumentException("HOLDPOINT_OPERATOR_KEY must have 32 characters or more, and must be set"
                    + " with an external database. Make one with: openssl rand -hex 32");
        }
        Assert.isTrue(sessionLifetime.isPositive(), "HOLDPOINT_SESSION_LIFETIME must be longer than zero, as in 12h");
        publicUrl = publicUrl == null || publicUrl.isBlank()
                ? null
                : Origins.parse(publicUrl).orElseThrow(() -> new IllegalArgumentException(
                        "HOLDPOINT_PUBLIC_URL must be a scheme and a host with no path, as in https://holdpoint.example.com"));
    }

    @Override
    public String toString() {
        return "TenancySettings";
    }
}
