package dev.holdpoint.endpoint;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import java.util.Map;

/** What a browser does in a sign-in, step by step: it holds a cookie, and is sent from one URL to the next. */
public record Visit(String cookie, String url) {

    /** Proves the subject to the start page, and is then on its way to the authorization server. */
    public static Visit begin(String startPage, String token) {
        TestResponse departure = prove(startPage, token, true).expect(200);
        return new Visit(departure.header("Set-Cookie").split(";", 2)[0], departure.text("/authorizationUrl"));
    }

    static TestResponse prove(String startPage, String token, boolean onBehalf) {
        return new TestClient(startPage).bearer(token).post("", Map.of("onBehalf", onBehalf));
    }

    /** Passes an authorization server that redirects at once, and is then on its way to the callback. */
    public Visit authorize() {
        return to(new TestClient(url).get("").expect(302).header("Location"));
    }

    Visit authorizeAs(String account) {
        return to(url + "&account=" + account).authorize();
    }

    Visit to(String next) {
        return new Visit(cookie, next);
    }

    public TestResponse arrive() {
        return new TestClient(url).header("Cookie", cookie).get("");
    }
}
