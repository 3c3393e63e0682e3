package dev.holdpoint.api;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.util.DisconnectedClientHelper;

/** Says what a failure means to the client, in our own words: a library's message may quote what was sent. */
final class Diagnosis {

    private Diagnosis() {}

    /** Empty if the failure is our own fault. */
    static Optional<Problem> of(Throwable failure) {
        // The deepest cause knows most: a record's constructor throws its problem through Jackson and Spring.
        return causes(failure).reversed().stream().map(Diagnosis::ofOne).filter(Objects::nonNull).findFirst();
    }

    static boolean isHangUp(Throwable failure) {
        return failure instanceof IOException || DisconnectedClientHelper.isClientDisconnectedException(failure);
    }

    static Problem ofStatus(HttpStatus status) {
        return switch (status) {
            case BAD_REQUEST -> Problem.badRequest("The request is malformed. Check its path, query and headers.");
            case NOT_FOUND -> Problem.notFound("There is no such route. /v3/api-docs describes them all.");
            case METHOD_NOT_ALLOWED -> named(status, "This route does not take that method. See the Allow header.");
            case NOT_ACCEPTABLE -> named(status, "This route cannot answer in a type that the Accept header lists.");
            case UNSUPPORTED_MEDIA_TYPE -> named(status, "Send JSON, with the header Content-Type: application/json.");
            case INTERNAL_SERVER_ERROR -> new Problem(status, "internal_error",
                    "Holdpoint failed to serve this request. The operator can find the cause in its log.");
            default -> named(status, status.getReasonPhrase() + ".");
        };
    }

    private static @Nullable Problem ofOne(Throwable failure) {
        return switch (failure) {
            case Problem problem -> problem;
            case SQLException refusal -> ofDatabase(refusal);
            case HttpMessageNotReadableException unreadable -> UnreadableBody.explain(unreadable.getCause());
            case MethodArgumentTypeMismatchException mismatch -> ofParameter(mismatch);
            case MissingServletRequestParameterException missing ->
                Problem.badRequest("The query parameter '" + missing.getParameterName() + "' is required.");
            case InvalidParameterException _ -> Problem.badRequest("The query is not percent-encoded UTF-8.");
            case InvalidMediaTypeException _ -> ofStatus(HttpStatus.UNSUPPORTED_MEDIA_TYPE);
            case ErrorResponse refusal when refusal.getStatusCode() instanceof HttpStatus status
                    && status != HttpStatus.INTERNAL_SERVER_ERROR ->
                ofStatus(status);
            default -> null;
        };
    }

    private static Problem ofParameter(MethodArgumentTypeMismatchException mismatch) {
        String detail = "'" + mismatch.getName() + "' must be " + UnreadableBody.describe(mismatch.getRequiredType());
        return mismatch.getParameter().hasParameterAnnotation(PathVariable.class)
                ? Problem.notFound("There is nothing at this path: " + detail + ".")
                : Problem.badRequest(detail + ".");
    }

    /** The codes are those of appendix A of the PostgreSQL manual. */
    private static @Nullable Problem ofDatabase(SQLException refusal) {
        String state = Objects.requireNonNullElse(refusal.getSQLState(), "");
        // The pool's answer to a rollback on a connection that broke has no code, and replaces the failure itself.
        if (refusal instanceof SQLTransientConnectionException || "Connection is closed".equals(refusal.getMessage())
                || Stream.of("08", "53", "57P", "25006").anyMatch(state::startsWith)) {
            return new Problem(HttpStatus.SERVICE_UNAVAILABLE, "database_unavailable",
                    "Holdpoint cannot use its database just now. Try again shortly.");
        }
        return switch (state) {
            case "22021", "22P05" -> Problem.badRequest("A name or id in the request holds a NUL. Remove it.");
            case "23503", "23505", "40001", "40P01" -> new Problem(HttpStatus.CONFLICT, "concurrent_change",
                    "Another request changed the same thing at the same moment. Send this one again.");
            default -> null;
        };
    }

    private static Problem named(HttpStatus status, String detail) {
        return new Problem(status, status.name().toLowerCase(Locale.ROOT), detail);
    }

    private static List<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20).toList();
    }
}
