package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Problem;
import dev.holdpoint.connector.Reply;
import dev.holdpoint.form.FieldError;
import dev.holdpoint.form.Form;
import dev.holdpoint.form.Verdict.Invalid;
import dev.holdpoint.form.Verdict.Valid;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

/**
 * An answer that fits its request. Pure.
 *
 * @param replies by question key, as the server must receive them
 */
record Decision(RequestStatus status, Map<String, Reply> replies, Remember remember) {

    enum Remember {
        NO, CONVERSATION, ALWAYS
    }

    private static final List<String> ACTIONS = List.of("accept", "decline", "cancel");

    /** Throws a 422 with every fault, and none of the values. */
    static Decision of(Answer answer, InputRequest request, Origin call) {
        Map<String, Answer.QuestionAnswer> byKey = byKey(answer, request.questions());
        if (byKey.values().stream().anyMatch(one -> "cancel".equals(one.action()))) {
            return new Decision(RequestStatus.CANCELLED, Map.of(), Remember.NO);
        }
        var errors = new ArrayList<FieldError>();
        var replies = new LinkedHashMap<String, Reply>();
        for (Question question : request.questions()) {
            String prefix = answer.answers() == null ? "" : question.key() + ".";
            Consumer<FieldError> fault = error -> errors.add(new FieldError(prefix + error.field(), error.message()));
            replies.put(question.key(), reply(question, requireNonNull(byKey.get(question.key())), call, fault));
        }
        if (!errors.isEmpty()) {
            throw invalid(errors);
        }
        Reply first = replies.firstEntry().getValue();
        String remember = request.asker() == InputRequest.Asker.APPROVAL && first.values() != null
                ? first.values().path("remember").stringValue("no")
                : "no";
        boolean accepted = replies.values().stream().anyMatch(Reply::accepted);
        return new Decision(accepted ? RequestStatus.ACCEPTED : RequestStatus.DECLINED, replies,
                Words.read(Remember.class, remember));
    }

    boolean declinesAny() {
        return !replies.values().stream().allMatch(Reply::accepted);
    }

    Map<String, Object> measures() {
        return Measures.of(replies.values().stream().map(Reply::values).filter(Objects::nonNull).toList());
    }

    private static Map<String, Answer.QuestionAnswer> byKey(Answer answer, List<Question> questions) {
        Map<String, Answer.QuestionAnswer> given = answer.answers();
        if (given == null) {
            if (questions.size() > 1 && "accept".equals(answer.action())) {
                throw invalid("answers", "The request has several questions, so answer each under its key.");
            }
            var same = new Answer.QuestionAnswer(answer.action(), answer.values());
            return questions.stream().collect(Collectors.toMap(Question::key, _ -> same));
        }
        if (answer.action() != null || present(answer.values()) != null) {
            throw invalid("answers", "Send either `answers`, or `action` and `values`.");
        }
        List<String> keys = questions.stream().map(Question::key).toList();
        if (!given.keySet().equals(Set.copyOf(keys)) || given.values().stream().anyMatch(Objects::isNull)) {
            throw invalid("answers", "Send one answer for each of these keys: " + String.join(", ", keys) + ".");
        }
        return given;
    }

    private static Reply reply(Question question, Answer.QuestionAnswer answer, Origin call,
            Consumer<FieldError> fault) {
        if (answer.action() == null || !ACTIONS.contains(answer.action())) {
            fault.accept(new FieldError("action", "Must be one of " + String.join(", ", ACTIONS) + "."));
        }
        if (!"accept".equals(answer.action())) {
            return new Reply(false, null);
        }
        JsonNode values = present(answer.values());
        return new Reply(true, switch (question) {
            case Question.Form form -> switch (Form.read(form.schema()).check(values)) {
                case Valid valid -> valid.content();
                case Invalid invalid -> {
                    invalid.errors().forEach(fault);
                    yield null;
                }
            };
            case Question.Sampling _ -> result(values, List.of("role", "content", "model"), fault);
            case Question.Roots _ -> result(values, List.of("roots"), fault);
            case Question.Approval _ -> approval(values, call, fault);
            case Question.Url _,Question.Authorization _ -> only(values, Set.of(), fault) ? null : values;
        });
    }

    private static @Nullable JsonNode result(@Nullable JsonNode values, List<String> required,
            Consumer<FieldError> fault) {
        required.stream().filter(name -> values == null || !values.hasNonNull(name))
                .forEach(name -> fault.accept(new FieldError(name, "The MCP result needs this field.")));
        return values;
    }

    private static @Nullable JsonNode approval(@Nullable JsonNode values, Origin call, Consumer<FieldError> fault) {
        if (!only(values, Set.of("remember"), fault) || values == null || !values.hasNonNull("remember")) {
            return null;
        }
        String remember = values.path("remember").stringValue("");
        if (!remember.equals("always") && !remember.equals("conversation")) {
            fault.accept(new FieldError("remember", "Must be conversation or always."));
        } else if (call.subject() == null) {
            fault.accept(new FieldError("remember", "The call has no subject to remember the approval for."));
        } else if (remember.equals("conversation") && call.conversation() == null) {
            fault.accept(new FieldError("remember", "The call has no conversation to remember the approval in."));
        }
        return values;
    }

    private static boolean only(@Nullable JsonNode values, Set<String> names, Consumer<FieldError> fault) {
        boolean fits = values == null || (values.isObject() && names.containsAll(values.propertyNames()));
        if (!fits) {
            fault.accept(new FieldError("values", names.isEmpty()
                    ? "This question takes no values."
                    : "This question takes only " + String.join(", ", names) + "."));
        }
        return fits;
    }

    private static @Nullable JsonNode present(@Nullable JsonNode values) {
        return values == null || values.isNull() ? null : values;
    }

    private static Problem invalid(String field, String message) {
        return invalid(List.of(new FieldError(field, message)));
    }

    private static Problem invalid(List<FieldError> errors) {
        return new Problem(HttpStatus.UNPROCESSABLE_CONTENT, "invalid_answer",
                "The answer does not fit the request, which stays pending. Correct the fields in `errors`.")
                .with("errors", errors);
    }
}
