package dev.holdpoint.tenancy;

import jakarta.servlet.http.HttpServletRequest;
import org.springframework.stereotype.Component;

/** The key of whoever runs the service. It makes tenants and opens the actuator, and reads no tenant's content. */
@Component
public class OperatorKey {

    private final Secret key;

    OperatorKey(TenancySettings settings) {
        this.key = new Secret(settings.operatorKey());
    }

    public boolean isPresentedBy(HttpServletRequest request) {
        return Secret.bearerOf(request).filter(key::matches).isPresent();
    }
}
