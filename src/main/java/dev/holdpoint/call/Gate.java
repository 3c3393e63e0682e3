package dev.holdpoint.call;

import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.connector.Target;
import dev.holdpoint.endpoint.Catalogue;
import dev.holdpoint.endpoint.Connection;
import dev.holdpoint.endpoint.Credentials;
import dev.holdpoint.endpoint.Effect;
import dev.holdpoint.endpoint.Inquiry;
import dev.holdpoint.endpoint.Lookup;
import dev.holdpoint.endpoint.Standing;
import dev.holdpoint.endpoint.Standings;
import dev.holdpoint.tenancy.Access;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * The one gate. Every call, retry, re-run and answer passes it before it leaves for a server, and it reads consent and
 * the credential from the database each time. In order: a deny rule, the credential, the tool's definition, approval.
 */
@Component
class Gate {

    static final Fault STILL_UNAUTHORIZED = new Fault("unauthorized",
            "The server refuses the credential even after it was renewed. Check the endpoint's credential.", null);

    /** A read older than this is made again, because a token refresh or a catalogue fetch came after it. */
    private static final Duration FRESH = Duration.ofMillis(100);
    private static final int MAX_PASSES = 3;

    private final Standings standings;
    private final Catalogue catalogue;
    private final Credentials credentials;

    Gate(Standings standings, Catalogue catalogue, Credentials credentials) {
        this.standings = standings;
        this.catalogue = catalogue;
        this.credentials = credentials;
    }

    Optional<Standing> standing(Access access, NewCall call) {
        return standings.read(new Inquiry(access.tenantId(), access.instance(), call.endpoint(),
                call.method().equals(Origin.TOOL_CALL) ? call.name() : null, access.subject(call.subject()),
                access.conversation(call.conversation()), false, null));
    }

    /** Empty if the endpoint is no longer the one that the call began on. */
    Optional<Standing> standing(Call call) {
        Origin origin = call.origin();
        UUID pinned = call.dispatch().credentialId();
        return standings.read(new Inquiry(origin.tenantId(), origin.instance(), origin.endpoint(),
                origin.callsTool() ? origin.tool() : null, origin.subject(), origin.conversation(), pinned != null,
                pinned)).filter(standing -> standing.endpointId().equals(origin.endpointId()));
    }

    Verdict pass(Call call) {
        return pass(call, standing(call), 1);
    }

    /** For a new call, whose endpoint was read a moment ago to find out that it exists. */
    Verdict pass(Call call, Standing justRead) {
        return pass(call, Optional.of(justRead), 1);
    }

    /** The server refused the credential. Empty if there is a new one to try. */
    Optional<Verdict> rejected(Standing standing, Target used, Outcome.Unauthorized why) {
        return obstacle(credentials.rejected(standing, used, why), used);
    }

    /** Lets the requests that carry no call and no answer, and so pass no gate, outlast the target's token. */
    Target renewable(Call call, Standing standing, Target target) {
        UUID callId = call.id();
        Target.Renewal renewal = credentials.renewal(standing, target);
        return target.renewedBy((known, refusal) -> {
            try {
                return renewal.of(known, refusal);
            } catch (RuntimeException e) {
                Mishaps.log(callId, e);
                return known;
            }
        });
    }

    /** Whether the call would now be sent with a credential, and another than the one that was refused. */
    boolean hasReplaced(Call call, Target refused) {
        return standing(call).map(now -> now.targetAsStored().headers())
                .filter(headers -> !headers.isEmpty() && !headers.equals(refused.headers())).isPresent();
    }

    private Verdict pass(Call call, Optional<Standing> standing, int pass) {
        if (standing.isEmpty()) {
            return new Verdict.Barred(Ending.ENDPOINT_CHANGED);
        }
        Deadline fresh = Deadline.after(FRESH);
        Optional<Verdict> verdict = decide(call, standing.get());
        boolean again = verdict.isEmpty() || (verdict.get() instanceof Verdict.Go && fresh.hasPassed());
        return again && pass < MAX_PASSES
                ? pass(call, standing(call), pass + 1)
                : verdict.orElseGet(() -> new Verdict.Unavailable(STILL_UNAUTHORIZED));
    }

    /** Empty if the credential was renewed on the way, so that everything must be read again. */
    private Optional<Verdict> decide(Call call, Standing standing) {
        Origin origin = call.origin();
        String feature = origin.method().substring(0, origin.method().indexOf('/'));
        if (origin.callsTool() && standing.isDenied()) {
            return Optional.of(denied("A consent rule denies " + origin.tool() + " on " + origin.endpoint() + "."));
        }
        if (!origin.callsTool() && !standing.enabled().contains(feature)) {
            return Optional.of(denied("The endpoint does not enable " + feature + "."));
        }
        Connection connection = standing.connect();
        if (!(connection instanceof Connection.Ready(Target opened))) {
            return obstacle(connection, standing.targetAsStored());
        }
        Target target = renewable(call, standing, opened);
        if (!origin.callsTool()) {
            return Optional.of(new Verdict.Go(standing, target, null));
        }
        return switch (catalogue.find(target, origin.tool())) {
            case Lookup.Found(JsonNode definition) -> Optional.of(consent(call, standing, target, definition));
            case Lookup.Unlisted _ when standing.hasOwnRule() || hasAsked(call) ->
                Optional.of(consent(call, standing, target, null));
            case Lookup.Unlisted _ -> Optional.of(new Verdict.Barred(Ending.failed("unknown_tool", "The endpoint "
                    + origin.endpoint() + " lists no tool named " + origin.tool() + ". List its tools to find one.")));
            case Lookup.Unavailable(Outcome.Unauthorized why) -> rejected(standing, target, why);
            case Lookup.Unavailable(Outcome outcome) -> Optional.of(new Verdict.Unavailable(faultOf(outcome)));
        };
    }

    private static Verdict consent(Call call, Standing standing, Target target, @Nullable JsonNode definition) {
        boolean allowed = switch (call.approval()) {
            case GIVEN -> true;
            case DEMANDED -> false;
            case BY_RULE -> standing.effect(definition) == Effect.ALLOW
                    || (definition != null && standing.remembers(definition));
        };
        if (allowed) {
            return new Verdict.Go(standing, target, definition);
        }
        return hasAsked(call) || call.dispatch().flight() != Dispatch.Flight.NONE
                ? denied("Consent for " + call.origin().tool() + " was taken away while the call was open.")
                : new Verdict.NeedsApproval(definition);
    }

    private static boolean hasAsked(Call call) {
        return call.serverRounds() > 0 || call.dispatch().continuation() != null;
    }

    private static Optional<Verdict> obstacle(Connection connection, Target refused) {
        return switch (connection) {
            case Connection.Ready _ -> Optional.empty();
            case Connection.SignIn(String url) -> Optional.of(new Verdict.NeedsSignIn(url, refused));
            case Connection.Unusable(Fault fault) when fault.code().equals("credential_missing") ->
                Optional.of(new Verdict.Barred(Ending.failed(fault)));
            case Connection.Unusable(Fault fault) -> Optional.of(new Verdict.Unavailable(fault));
        };
    }

    private static Verdict denied(String cause) {
        return new Verdict.Barred(
                Ending.of(CallStatus.DENIED, "consent_denied", cause + " An administrator can change that."));
    }

    private static Fault faultOf(Outcome outcome) {
        return switch (outcome) {
            case Outcome.NotSent(Fault fault) -> fault;
            case Outcome.Lost(Fault fault) -> fault;
            case Outcome.Failed failed -> failed.fault();
            default -> new Fault("remote_error", "The server did not list its tools. Check the endpoint.", null);
        };
    }
}
