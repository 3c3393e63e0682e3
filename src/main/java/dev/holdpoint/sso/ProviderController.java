package dev.holdpoint.sso;

import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Texts;
import dev.holdpoint.egress.Egress;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.PublicUrl;
import dev.holdpoint.tenancy.Secret;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Single sign-on", description = "These routes need the scope `manage`, for the whole tenant.")
@RestController
@RequestMapping("/v1/sso")
class ProviderController {

    private static final int MAX_GRANTS = 100;

    record SsoSettings(String issuer, @Nullable String audience, @Nullable String clientId,
            @Nullable Secret clientSecret, @Nullable String loginScope,
            @Nullable String subjectClaim, @Nullable String rolesClaim, List<Grant> grants) {}

    record Sso(String issuer, String audience, @Nullable String clientId, String loginScope, String subjectClaim,
            String rolesClaim,
            List<Grant> grants, String loginUrl, String redirectUri) {}

    private final Providers providers;
    private final ProviderClient client;
    private final PublicUrl publicUrl;

    ProviderController(Providers providers, ProviderClient client, PublicUrl publicUrl) {
        this.providers = providers;
        this.client = client;
        this.publicUrl = publicUrl;
    }

    @Operation(summary = "Set the tenant's OpenID provider, and sign out those who came through it")
    @PutMapping
    Sso putSso(Caller caller, @RequestBody SsoSettings body) {
        caller.requireManagingTenant();
        List<Grant> grants = body.grants();
        if (grants == null || grants.isEmpty() || grants.size() > MAX_GRANTS || grants.contains(null)) {
            throw Problem
                    .badRequest("'grants' must list 1 to " + MAX_GRANTS + " grants. Nobody is let in without one.");
        }
        grants.forEach(grant -> grant.scopes().forEach(caller::requireAny));
        String issuer = issuer(body.issuer());
        String audience = text("audience", body.audience(), BearerJwts.defaultAudience(caller.tenantId()));
        String clientId = body.clientId() == null ? null : text("clientId", body.clientId(), "");
        String loginScope = text("loginScope", body.loginScope(), "openid profile email");
        String subjectClaim = text("subjectClaim", body.subjectClaim(), "sub");
        String rolesClaim = text("rolesClaim", body.rolesClaim(), "groups");
        Provider.Endpoints endpoints = client.discover(issuer);
        if (clientId != null && (endpoints.authorization() == null || endpoints.token() == null)) {
            throw Problem.badRequest("This provider has no authorization or token endpoint. Leave out 'clientId'.");
        }
        return describe(
                providers.put(caller, keyId -> new Provider(caller.tenantId(), keyId, issuer, audience, clientId,
                        body.clientSecret(), loginScope, subjectClaim, rolesClaim, grants, endpoints)));
    }

    @Operation(summary = "Read the tenant's OpenID provider, without the client secret")
    @GetMapping
    Sso readSso(Caller caller) {
        caller.requireManagingTenant();
        return describe(providers.find(caller.tenantId())
                .orElseThrow(() -> Problem.notFound("This tenant has no identity provider. PUT /v1/sso sets one.")));
    }

    @Operation(summary = "Turn single sign-on off, and sign out those who came through it")
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteSso(Caller caller) {
        readSso(caller);
        providers.delete(caller);
    }

    private Sso describe(Provider provider) {
        String base = publicUrl.resolve(ConsoleLogin.path(provider.tenantId()));
        return new Sso(provider.issuer(), provider.audience(), provider.clientId(), provider.loginScope(),
                provider.subjectClaim(),
                provider.rolesClaim(), provider.grants(), base + "/login", base + "/callback");
    }

    private static String text(String field, @Nullable String value, String otherwise) {
        return Objects.requireNonNullElse(Texts.optional(field, value, 512), otherwise).strip();
    }

    private static String issuer(@Nullable String typed) {
        String issuer = Texts.required("issuer", typed, 2048).strip();
        try {
            var url = new URI(issuer);
            if (Egress.isWebAddress(url) && url.getRawQuery() == null && url.getRawFragment() == null) {
                return issuer;
            }
        } catch (URISyntaxException _) {
            // Refused below, like any other wrong address.
        }
        throw Problem.badRequest("'issuer' must be an https URL with no query, as in https://login.example.com.");
    }
}
