package dev.holdpoint.tenancy;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Texts;
import dev.holdpoint.tenancy.Tokens.BrowserToken;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Browser tokens", description = "These routes need the scope `answer`.")
@RestController
@RequestMapping("/v1/instances/{instance}/mcp/browser-tokens")
class BrowserTokenController {

    private static final int DEFAULT_SECONDS = 3600;
    private static final int MAX_SECONDS = 86_400;

    record NewBrowserToken(@Nullable String subject, @Nullable String conversation, @Nullable Integer ttlSeconds) {

        Duration lifetime() {
            int seconds = Objects.requireNonNullElse(ttlSeconds, DEFAULT_SECONDS);
            if (seconds < 1 || seconds > MAX_SECONDS) {
                throw Problem.badRequest("'ttlSeconds' must be from 1 to " + MAX_SECONDS + ".");
            }
            return Duration.ofSeconds(seconds);
        }
    }

    record BrowserTokenList(List<BrowserToken> tokens, @Nullable String next) {}

    private final Tokens tokens;

    BrowserTokenController(Tokens tokens) {
        this.tokens = tokens;
    }

    @Operation(summary = "Create a token with which a browser lists and answers one subject's input requests")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Tokens.IssuedToken createBrowserToken(Access access, @RequestBody NewBrowserToken body) {
        access.requireAny(Scope.ANSWER);
        String subject = Texts.required("subject", access.subject(body.subject()), Caller.MAX_ID_LENGTH);
        var holder = new Caller(access.tenantId(), access.caller().keyId(), Set.of(Scope.ANSWER), access.instance(),
                subject, access.conversation(body.conversation()), true, "subject:" + subject);
        return tokens.issue(Identity.Kind.BROWSER, holder, body.lifetime());
    }

    @Operation(summary = "List the browser tokens that have not expired, without their secrets")
    @GetMapping
    BrowserTokenList listBrowserTokens(Access access, @RequestParam(required = false) @Nullable String subject,
            Paging paging) {
        access.requireAny(Scope.ANSWER);
        Page<BrowserToken> page = tokens.list(access, subject, paging);
        return new BrowserTokenList(page.items(), page.next());
    }

    @Operation(summary = "Read a browser token, without its secret")
    @GetMapping("/{tokenId}")
    BrowserToken readBrowserToken(Access access, @PathVariable UUID tokenId) {
        access.requireAny(Scope.ANSWER);
        return tokens.find(access, tokenId)
                .orElseThrow(() -> Problem.notFound("There is no such browser token, or it has expired."));
    }

    @Operation(summary = "Revoke a browser token")
    @DeleteMapping("/{tokenId}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteBrowserToken(Access access, @PathVariable UUID tokenId) {
        tokens.revoke(readBrowserToken(access, tokenId).id());
    }
}
