package dev.holdpoint.facade;

import static java.util.stream.Collectors.joining;

import dev.holdpoint.api.Problem;
import dev.holdpoint.call.Answer;
import dev.holdpoint.call.Answers;
import dev.holdpoint.call.InputRequests;
import dev.holdpoint.call.Observer;
import dev.holdpoint.call.RequestStatus;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.form.FieldError;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Hands a client's responses to the engine, as one answer. */
@Component
class Answering {

    private static final Set<String> MOOT = Set.of("already_resolved", "expired", "rerun_confirmation_required");
    private static final Set<String> AGAIN = Set.of("invalid_answer", "not_delivered", "authorization_required",
            "node_stopping");
    private static final Reception INCOMPLETE = new Reception.Again(
            "A response is missing or malformed. Send one for each request, all together.");

    private final InputRequests requests;
    private final Answers answers;

    Answering(InputRequests requests, Answers answers) {
        this.requests = requests;
        this.answers = answers;
    }

    /** The {@code inputResponses} whose keys have this prefix, by the rest of their keys. */
    static Map<String, JsonNode> responsesIn(ObjectNode params, String prefix) {
        var responses = new HashMap<String, JsonNode>();
        params.path("inputResponses").forEachEntry((key, response) -> {
            if (key.startsWith(prefix) && response.isObject()) {
                responses.put(key.substring(prefix.length()), response);
            }
        });
        return responses;
    }

    static String complaint(Problem problem) {
        if (problem.properties().get("errors") instanceof List<?> errors) {
            return "The answer was not taken. " + errors.stream().map(FieldError.class::cast)
                    .map(error -> error.field() + ": " + error.message()).collect(joining(" "));
        }
        Object url = problem.properties().get("url");
        return url == null ? problem.getMessage() : "Sign in again at " + url + " and then answer once more.";
    }

    Reception take(Turn turn, Ticket ticket, Map<String, JsonNode> responses, Observer observer) {
        if (ticket.verbatim() != null) {
            JsonNode response = responses.get(ticket.verbatim());
            return response == null ? INCOMPLETE : takeVerbatim(turn.visit(), ticket, response, observer);
        }
        return shown(turn.visit(), turn.client(), ticket)
                .map(questionnaire -> take(turn.visit(), questionnaire, responses, observer))
                .orElseGet(Reception.Moot::new);
    }

    Reception takeVerbatim(Visit visit, Ticket ticket, JsonNode response, Observer observer) {
        Answer.QuestionAnswer given = Questionnaire.elicited(response, response.get("content"));
        return submit(visit, ticket.requestId(), new Answer(given.action(), given.values(), null, null, ticket.rerun()),
                observer);
    }

    Reception take(Visit visit, Questionnaire questionnaire, Map<String, JsonNode> responses, Observer observer) {
        if (questionnaire.nextAfter(responses).isPresent()) {
            return INCOMPLETE;
        }
        return questionnaire.answer(responses)
                .map(answer -> submit(visit, questionnaire.request().id(), answer, observer))
                .orElseGet(Reception.SigningIn::new);
    }

    /** Empty if the request is no longer as the ticket shows it. */
    Optional<Questionnaire> shown(Visit visit, Client client, Ticket ticket) {
        RequestView request = requests.read(visit.access(), ticket.requestId());
        return request.status() == RequestStatus.PENDING && request.needsRerun() == ticket.rerun()
                ? Optional.of(Questionnaire.of(request, client))
                : Optional.empty();
    }

    private Reception submit(Visit visit, UUID requestId, Answer answer, Observer observer) {
        try {
            return new Reception.Taken(
                    answers.answer(visit.access(), requestId, answer, Duration.ZERO, observer).call());
        } catch (Problem problem) {
            if (MOOT.contains(problem.code())) {
                return new Reception.Moot();
            }
            if (AGAIN.contains(problem.code())) {
                return new Reception.Again(complaint(problem));
            }
            throw problem;
        }
    }
}
