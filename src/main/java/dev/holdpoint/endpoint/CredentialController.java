package dev.holdpoint.endpoint;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Credentials", description = "What is sent to a server to prove who calls.")
@RestController
@RequestMapping("/v1/instances/{instance}/mcp/endpoints/{name}")
class CredentialController {

    record CredentialList(List<CredentialView> credentials, @Nullable String next) {}

    record StartPage(String url) {}

    private final Keyring keyring;
    private final Credentials credentials;

    CredentialController(Keyring keyring, Credentials credentials) {
        this.keyring = keyring;
        this.credentials = credentials;
    }

    @Operation(summary = "List the credentials, without their secrets")
    @GetMapping("/credentials")
    CredentialList listCredentials(Access access, @PathVariable String name, @RequestParam @Nullable String subject,
            Paging paging) {
        access.requireAny(Scope.MANAGE);
        Page<CredentialView> page = keyring.list(access, name, access.subject(subject), paging);
        return new CredentialList(page.items(), page.next());
    }

    @Operation(summary = "Read a credential, without its secret")
    @GetMapping("/credential")
    CredentialView readCredential(Access access, @PathVariable String name, @RequestParam @Nullable String subject) {
        access.requireAny(Scope.MANAGE);
        return keyring.read(access, name, access.subject(subject));
    }

    @Operation(summary = "Set the shared credential, or that of a subject")
    @PutMapping("/credential")
    CredentialView setCredential(Access access, @PathVariable String name, @RequestParam @Nullable String subject,
            @RequestBody CredentialRequest request) {
        access.requireAny(Scope.MANAGE);
        return credentials.set(access, name, access.subject(subject), request.secret());
    }

    @Operation(summary = "Get a start page to connect an account ahead of any call")
    @PostMapping("/sign-in")
    StartPage inviteToSignIn(Access access, @PathVariable String name, @RequestParam @Nullable String subject) {
        access.requireAny(Scope.MANAGE);
        return new StartPage(credentials.invite(Inquiry.of(access, name, subject)));
    }

    @Operation(summary = "Delete a credential, and revoke its OAuth tokens")
    @DeleteMapping("/credential")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteCredential(Access access, @PathVariable String name, @RequestParam @Nullable String subject) {
        access.requireAny(Scope.MANAGE);
        keyring.delete(access, name, access.subject(subject));
    }
}
