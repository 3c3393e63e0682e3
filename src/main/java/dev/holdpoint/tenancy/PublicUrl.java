package dev.holdpoint.tenancy;

import java.net.URI;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Where browsers reach this service: the base of links and OAuth redirects. */
@Component
public class PublicUrl {

    private final TenancySettings settings;
    private final Environment environment;

    PublicUrl(TenancySettings settings, Environment environment) {
        this.settings = settings;
        this.environment = environment;
    }

    /** Without a trailing slash. */
    public URI base() {
        return URI.create(settings.publicUrl() != null ? settings.publicUrl() : ownAddress());
    }

    /** The path begins with a slash. */
    public String resolve(String path) {
        return base() + path;
    }

    public boolean isSecure() {
        return "https".equals(base().getScheme());
    }

    private String ownAddress() {
        String address = environment.getProperty("server.address", "127.0.0.1").strip();
        String host = switch (address) {
            case "0.0.0.0", "::", "" -> "localhost";
            default -> address.contains(":") ? "[" + address + "]" : address;
        };
        return "http://" + host + ":"
                + environment.getProperty("local.server.port", environment.getRequiredProperty("server.port")).strip();
    }
}
