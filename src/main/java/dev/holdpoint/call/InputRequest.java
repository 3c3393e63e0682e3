package dev.holdpoint.call;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One pause of a call. Its questions are erased when it is resolved.
 *
 * @param dueAt when the sweeper next has work here: the reminder, then the deadline
 */
record InputRequest(UUID id, int round, Asker asker, Audience audience, Instant createdAt, Instant expiresAt,
        RequestStatus status, boolean needsRerun, @Nullable Note note, Instant dueAt, @Nullable Instant resolvedAt,
        List<Question> questions) {

    private static final Duration LONGEST_WARNING = Duration.ofMinutes(5);

    enum Asker {
        SERVER, APPROVAL, AUTHORIZATION
    }

    static InputRequest open(UUID id, int round, List<Question> questions, Instant now, Duration timeout) {
        Asker asker = switch (questions.getFirst()) {
            case Question.Approval _ -> Asker.APPROVAL;
            case Question.Authorization _ -> Asker.AUTHORIZATION;
            default -> Asker.SERVER;
        };
        Instant deadline = now.plus(timeout);
        Duration warning = Collections.min(List.of(timeout.dividedBy(5), LONGEST_WARNING));
        return new InputRequest(id, round, asker, Audience.of(questions), now, deadline, RequestStatus.PENDING, false,
                null, deadline.minus(warning), null, questions);
    }

    InputRequest resolved(RequestStatus how, @Nullable Note why, Instant now) {
        return new InputRequest(id, round, asker, audience, createdAt, expiresAt, how, needsRerun, why, dueAt, now,
                List.of());
    }

    InputRequest noting(Note why) {
        return new InputRequest(id, round, asker, audience, createdAt, expiresAt, status,
                needsRerun || why.callsForRerun(), why, dueAt, resolvedAt, questions);
    }

    InputRequest asking(List<Question> opened) {
        return new InputRequest(id, round, asker, audience, createdAt, expiresAt, status, needsRerun, note, dueAt,
                resolvedAt, opened);
    }

    InputRequest reminded() {
        return new InputRequest(id, round, asker, audience, createdAt, expiresAt, status, needsRerun, note, expiresAt,
                resolvedAt, questions);
    }
}
