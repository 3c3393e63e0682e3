package dev.holdpoint.endpoint;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Listening;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.connector.ServerProfile;
import dev.holdpoint.connector.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Set;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads what a server offers, with a subject's credential. Nothing here can run a tool. */
@Component
public class Directory {

    /** One try for the stored token, one for a renewed one, and one for more scopes. */
    private static final int MAX_TRIES = 3;
    private static final Fault OVERDUE = new Fault("timeout",
            "The server has yet to reply to an earlier request for its tools. Try again later.", null);

    private final Standings standings;
    private final Credentials credentials;
    private final Catalogue catalogue;
    private final ConsentRules rules;
    private final Connector connector;

    Directory(Standings standings, Credentials credentials, Catalogue catalogue, ConsentRules rules,
            Connector connector) {
        this.standings = standings;
        this.credentials = credentials;
        this.catalogue = catalogue;
        this.rules = rules;
        this.connector = connector;
    }

    /** Every tool, denied ones too, each with its consent. An unknown endpoint is a 404 problem. */
    public Reading<Tools> tools(Inquiry inquiry) {
        return tools(standings.require(inquiry));
    }

    public Reading<Tools> tools(Standing standing) {
        return read(standing, target -> list(standing, target));
    }

    /** As {@link #tools(Inquiry)}, but fails at once if others have waited for the same listing for that long. */
    public Reading<Tools> toolsUnlessOverdue(Inquiry inquiry, Duration patience) {
        Standing standing = standings.require(inquiry);
        return read(standing, target -> catalogue.isOverdue(target, patience)
                ? new Fetched.Missed<>(new Outcome.Lost(OVERDUE))
                : list(standing, target));
    }

    /** For {@code prompts/list}, {@code completion/complete} and the like. An unknown endpoint is a 404 problem. */
    public Reading<JsonNode> request(Inquiry inquiry, String method, ObjectNode params) {
        return read(standings.require(inquiry), target -> {
            Outcome outcome = connector.request(target, method, params);
            return outcome instanceof Outcome.Finished finished
                    ? new Fetched.Got<>(finished.result())
                    : new Fetched.Missed<>(outcome);
        });
    }

    public Reading<ServerProfile.Known> profile(Inquiry inquiry) {
        return read(standings.require(inquiry), target -> switch (connector.profile(target)) {
            case ServerProfile.Known known -> new Fetched.Got<>(known);
            case ServerProfile.Unknown(var outcome) -> new Fetched.Missed<>(outcome);
        });
    }

    /** Has the server tell of changes to its lists and to these resources, until the caller closes what it gets. */
    public Reading<Listening.Open> listen(Inquiry inquiry, Set<String> resources) {
        return read(standings.require(inquiry), target -> switch (connector.listen(target, resources)) {
            case Listening.Open open -> new Fetched.Got<>(open);
            case Listening.Refused(var outcome) -> new Fetched.Missed<>(outcome);
        });
    }

    <T> Reading<T> read(Standing standing, Function<Target, Fetched<T>> request) {
        Connection connection = standing.connect();
        for (int tries = 1; connection instanceof Connection.Ready(var target); tries++) {
            Fetched<T> fetched = request.apply(target);
            if (fetched instanceof Fetched.Got<T>(var value)) {
                return new Reading.Read<>(value);
            }
            Outcome outcome = ((Fetched.Missed<T>) fetched).outcome();
            if (!(outcome instanceof Outcome.Unauthorized why) || tries == MAX_TRIES) {
                return new Reading.Failed<>(fault(outcome));
            }
            connection = credentials.rejected(standing, target, why);
        }
        return connection instanceof Connection.SignIn(var url)
                ? new Reading.SignIn<>(url)
                : new Reading.Failed<>(((Connection.Unusable) connection).fault());
    }

    private Fetched<Tools> list(Standing standing, Target target) {
        return switch (catalogue.list(target, _ -> true)) {
            case Fetched.Got<ToolList>(var list) -> new Fetched.Got<>(withConsent(standing, list));
            case Fetched.Missed<ToolList>(var outcome) -> new Fetched.Missed<>(outcome);
        };
    }

    Tools withConsent(Standing standing, ToolList list) {
        Function<String, Consent> consent = rules.of(standing.endpointId());
        var tools = new ArrayList<Tools.Tool>();
        list.tools().forEach((name, definition) -> tools
                .add(new Tools.Tool(name, definition, consent.apply(name).effect(definition))));
        return new Tools(tools, list.leftOut());
    }

    private static Fault fault(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Failed failed -> failed.fault();
            case Outcome.NotSent notSent -> notSent.fault();
            case Outcome.Lost lost -> lost.fault();
            case Outcome.Unauthorized _ -> new Fault("credential_rejected",
                    "The server refuses even new tokens. Check that its authorization server issues them for it.",
                    null);
            default -> throw new IllegalStateException("A plain request ended " + outcome.getClass().getSimpleName());
        };
    }
}
