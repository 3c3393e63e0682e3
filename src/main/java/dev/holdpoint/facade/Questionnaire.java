package dev.holdpoint.facade;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.holdpoint.call.Answer;
import dev.holdpoint.call.Question;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Revision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An input request in MCP's words: the asks that a client is sent, and the answer that its responses make. Pure. */
final class Questionnaire {

    static final String ELICIT = "elicitation/create";

    private static final String CONFIRMATION = "dev.holdpoint/confirm";
    private static final String ACCEPT = "accept";
    private static final String DECLINE = "decline";
    private static final String CANCEL = "cancel";

    /** One request to the client, and how to read its result into answers by question key. */
    record Item(String key, String method, ObjectNode params,
            Function<JsonNode, Map<String, Answer.QuestionAnswer>> reader) {}

    private final RequestView request;
    private final Client client;
    private final List<Item> items = new ArrayList<>();
    private @Nullable String verbatim;

    private Questionnaire(RequestView request, Client client) {
        this.request = request;
        this.client = client;
    }

    /**
     * A legacy client responds to each ask on its own, to any node, and a form's answer may not be kept for the others.
     * So it gets all forms as one, and last.
     */
    static Questionnaire of(RequestView request, Client client) {
        var questionnaire = new Questionnaire(request, client);
        var forms = new ArrayList<Question.Form>();
        for (Question question : request.questions()) {
            switch (question) {
                case Question.Form form when client.isLegacy() -> forms.add(form);
                case Question.Form form -> questionnaire.addForms(List.of(form));
                case Question.Approval approval -> questionnaire.addApproval(approval);
                case Question.Url link -> questionnaire.addLink(link.key(), link.message(), link.url());
                case Question.Authorization link -> questionnaire.addLink(link.key(), link.message(), link.url());
                case Question.Sampling ask -> questionnaire.addAsk(ask.key(), "sampling/createMessage", ask.params());
                case Question.Roots ask -> questionnaire.addAsk(ask.key(), "roots/list", ask.params());
            }
        }
        if (!forms.isEmpty()) {
            questionnaire.addForms(forms);
        }
        questionnaire.addConfirmation();
        return questionnaire;
    }

    /** Values count only with an accept. */
    static Answer.QuestionAnswer elicited(JsonNode response, @Nullable JsonNode values) {
        String action = response.path("action").stringValue(null);
        return new Answer.QuestionAnswer(action, ACCEPT.equals(action) ? values : null);
    }

    RequestView request() {
        return request;
    }

    List<Item> items() {
        return items;
    }

    Ticket ticket(int tries) {
        return new Ticket(request.id(), request.needsRerun(), verbatim, tries);
    }

    /** The item's params, with what the person should read first. */
    ObjectNode paramsOf(Item item, String complaint) {
        String preface = Stream.of(request.notice(), complaint).filter(text -> text != null && !text.isEmpty())
                .map(text -> text + "\n\n").collect(joining());
        return preface.isEmpty() || !item.method().equals(ELICIT)
                ? item.params()
                : Envelope.copyOf(item.params()).put("message", preface + item.params().path("message").asString());
    }

    ObjectNode inputRequests(String keyPrefix, String complaint) {
        ObjectNode all = Json.object();
        items.forEach(item -> all.putObject(keyPrefix + item.key()).put("method", item.method()).set("params",
                paramsOf(item, complaint)));
        return all;
    }

    /** The position of the first item that still needs a response. */
    Optional<Integer> nextAfter(Map<String, JsonNode> responses) {
        List<String> actions = read(responses).values().stream().map(Answer.QuestionAnswer::action).toList();
        if (actions.contains(CANCEL)) {
            return Optional.empty();
        }
        return IntStream.range(0, items.size()).boxed().filter(at -> !responses.containsKey(items.get(at).key()))
                .filter(at -> !items.get(at).key().equals(CONFIRMATION) || actions.contains(ACCEPT)).findFirst();
    }

    /** Empty if a sign-in was accepted, which only says that its page is open. */
    Optional<Answer> answer(Map<String, JsonNode> responses) {
        Map<String, Answer.QuestionAnswer> answers = read(responses);
        if (answers.values().stream().anyMatch(one -> CANCEL.equals(one.action()))) {
            return Optional.of(new Answer(CANCEL, null, null, null, null));
        }
        Answer.QuestionAnswer confirmation = answers.remove(CONFIRMATION);
        if (confirmation != null && !ACCEPT.equals(confirmation.action())) {
            return Optional.of(new Answer(confirmation.action(), null, null, null, null));
        }
        if (request.questions().getFirst() instanceof Question.Authorization signIn
                && ACCEPT.equals(requireNonNull(answers.get(signIn.key())).action())) {
            return Optional.empty();
        }
        Answer.QuestionAnswer only = answers.size() == 1 ? answers.values().iterator().next() : null;
        return Optional.of(only == null
                ? new Answer(null, null, answers, null, request.needsRerun())
                : new Answer(only.action(), only.values(), null, null, request.needsRerun()));
    }

    private Map<String, Answer.QuestionAnswer> read(Map<String, JsonNode> responses) {
        var answers = new HashMap<String, Answer.QuestionAnswer>();
        for (Item item : items) {
            JsonNode response = responses.get(item.key());
            if (response != null) {
                answers.putAll(item.reader().apply(response));
            }
        }
        return answers;
    }

    private void addForms(List<Question.Form> forms) {
        Sheet sheet = Sheet.of(forms, client.revision());
        String key = forms.getFirst().key();
        addForm(key, forms.stream().map(Question.Form::message).collect(joining("\n\n")), sheet.schema(),
                response -> forms.stream().collect(Collectors.toMap(Question.Form::key,
                        form -> elicited(response, sheet.valuesOf(form, response.get("content"))))));
        if (sheet.isVerbatim() && request.questions().size() == 1) {
            verbatim = key;
        }
    }

    private void addApproval(Question.Approval approval) {
        addForm(approval.key(), Approvals.message(approval), Approvals.schema(request),
                response -> Map.of(approval.key(), elicited(response, Approvals.values(response.path("content")))));
    }

    /**
     * A client answers sampling, roots and often links without a person, so a re-run needs a form. And a client accepts
     * a link on opening it, which is too early for a server that is then called again. A 2026 client and a 2026 server
     * expect that of each other.
     */
    private void addConfirmation() {
        boolean hasForm = request.questions().stream().anyMatch(Question.Form.class::isInstance);
        boolean tooEarly = request.retriesOnce() || (client.isLegacy() && client.can(Ability.FORM) && request
                .questions().stream()
                .anyMatch(question -> question instanceof Question.Url link && link.acceptOn().equals("finished")));
        if (!hasForm && (request.needsRerun() || tooEarly)) {
            addForm(CONFIRMATION,
                    tooEarly ? "Accept once you have finished on the page that opened." : "Run the tool again?",
                    Sheet.empty(), response -> Map.of(CONFIRMATION, elicited(response, null)));
        }
    }

    private void addForm(String key, String message, JsonNode schema,
            Function<JsonNode, Map<String, Answer.QuestionAnswer>> reader) {
        ObjectNode params = Json.object().put("message", message).set("requestedSchema", schema);
        boolean hasModes = client.revision().compareTo(Revision.V2025_11_25) >= 0;
        items.add(new Item(key, ELICIT, hasModes ? params.put("mode", "form") : params, reader));
    }

    private void addLink(String key, String message, String url) {
        ObjectNode params = Json.object().put("mode", "url").put("message", message).put("url", url);
        if (client.isLegacy()) {
            params.put("elicitationId", request.id() + "." + items.size());
        }
        items.add(new Item(key, ELICIT, params, response -> Map.of(key, elicited(response, null))));
    }

    /** Their results have no action. {@link InBandAnswers} writes a refusal as if they had. */
    private void addAsk(String key, String method, JsonNode params) {
        ObjectNode own = Envelope.copyOf(params).without(List.of(Mcp.META, "task"));
        items.add(new Item(key, method, own,
                response -> Map.of(key, DECLINE.equals(response.path("action").asString(""))
                        ? new Answer.QuestionAnswer(DECLINE, null)
                        : new Answer.QuestionAnswer(ACCEPT, response))));
    }
}
