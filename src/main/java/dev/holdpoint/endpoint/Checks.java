package dev.holdpoint.endpoint;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.connector.ServerProfile;
import dev.holdpoint.connector.Target;
import dev.holdpoint.endpoint.CheckReport.Finding;
import dev.holdpoint.endpoint.CheckReport.SignInState;
import dev.holdpoint.endpoint.CheckReport.ToolsByConsent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tries an endpoint as a call would, short of running a tool, and says what stands in the way. */
@Component
class Checks {

    /** What the server's answers showed on the way, whatever came of them. */
    private static final class Contact {
        boolean answered;
        boolean refused;
        boolean withCredential;
        ServerProfile.@Nullable Known profile;
    }

    private final Standings standings;
    private final Directory directory;
    private final Catalogue catalogue;
    private final ConsentRules rules;
    private final Connector connector;

    Checks(Standings standings, Directory directory, Catalogue catalogue, ConsentRules rules, Connector connector) {
        this.standings = standings;
        this.directory = directory;
        this.catalogue = catalogue;
        this.rules = rules;
        this.connector = connector;
    }

    CheckReport run(Inquiry inquiry) {
        Standing standing = standings.require(inquiry);
        var contact = new Contact();
        Reading<ToolList> reading = directory.read(standing, target -> list(target, contact));
        return switch (reading) {
            case Reading.Read<ToolList>(var list) -> {
                Tools tools = directory.withConsent(standing, list);
                yield report(contact, contact.withCredential ? SignInState.ACCEPTED : SignInState.NOT_NEEDED, null,
                        new ToolsByConsent(names(tools, Effect.ALLOW), names(tools, Effect.ASK),
                                names(tools, Effect.DENY)),
                        findings(standing, list));
            }
            case Reading.SignIn<ToolList>(var url) -> report(contact, SignInState.REQUIRED, url, null,
                    List.of(new Finding("authorization_required", "The server wants a sign-in. Calls will pause and "
                            + "ask for it, or open signInUrl from the console to connect now.")));
            case Reading.Failed<ToolList>(var fault) ->
                report(contact, afterFailure(contact), null, null, List.of(Finding.of(fault)));
        };
    }

    private Fetched<ToolList> list(Target target, Contact contact) {
        Fetched<ToolList> fetched = catalogue.list(target, _ -> false);
        Outcome failure = fetched instanceof Fetched.Missed<ToolList>(var outcome) ? outcome : null;
        contact.withCredential = !target.headers().isEmpty();
        contact.refused = failure instanceof Outcome.Unauthorized;
        contact.answered = failure == null || failure instanceof Outcome.Failed || contact.refused;
        if (failure == null && connector.profile(target) instanceof ServerProfile.Known known) {
            contact.profile = known;
        }
        return fetched;
    }

    private List<Finding> findings(Standing standing, ToolList list) {
        var findings = new ArrayList<Finding>();
        if (list.tools().isEmpty() && list.leftOut().isEmpty()) {
            findings.add(
                    new Finding("no_tools", "The server lists no tools. Check the URL and the credential's rights."));
        }
        list.leftOut().forEach(tool -> findings.add(Finding.of(ToolList.invalid(tool))));
        // A rule with a mistyped name leaves the real tool to '*'.
        rules.effects(standing.endpointId()).keySet().stream()
                .filter(tool -> !tool.equals(Consent.WILDCARD) && !list.knows(tool))
                .forEach(
                        tool -> findings.add(new Finding("unknown_tool", ("A consent rule names '%s', which the server "
                                + "does not list. Correct the name, or delete the rule.").formatted(tool))));
        return findings;
    }

    private static SignInState afterFailure(Contact contact) {
        if (!contact.refused) {
            return SignInState.UNKNOWN;
        }
        return contact.withCredential ? SignInState.REJECTED : SignInState.REQUIRED;
    }

    private static CheckReport report(Contact contact, SignInState signIn, @Nullable String signInUrl,
            @Nullable ToolsByConsent tools, List<Finding> faults) {
        ServerProfile.Known profile = contact.profile;
        return new CheckReport(faults.isEmpty(), contact.answered, profile == null ? null : profile.revision().id(),
                profile == null ? null : profile.serverInfo(), signIn, signInUrl, tools, faults);
    }

    private static List<String> names(Tools tools, Effect consent) {
        return tools.tools().stream().filter(tool -> tool.consent() == consent).map(Tools.Tool::name).toList();
    }
}
