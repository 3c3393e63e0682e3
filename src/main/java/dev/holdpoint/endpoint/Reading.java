package dev.holdpoint.endpoint;

import dev.holdpoint.api.Problem;
import dev.holdpoint.connector.Fault;
import org.springframework.http.HttpStatus;

/** What came of asking a server for something that cannot pause, such as its tools. */
public sealed interface Reading<T> {

    record Read<T>(T value) implements Reading<T> {}

    /** A person must sign in first, at our start page. */
    record SignIn<T>(String url) implements Reading<T> {}

    record Failed<T>(Fault fault) implements Reading<T> {}

    /** The value, or else the problem that a REST client should see. */
    default T orProblem() {
        return switch (this) {
            case Read<T>(var value) -> value;
            case SignIn<T>(var url) -> throw new Problem(HttpStatus.CONFLICT, "authorization_required",
                    "The server wants a sign-in first. Open the url from the widget or the console.").with("url", url);
            case Failed<T>(var fault) -> throw new Problem(HttpStatus.BAD_GATEWAY, fault.code(), fault.message());
        };
    }
}
