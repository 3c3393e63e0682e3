package dev.holdpoint.connector;

import java.util.Map;

/** The newest headers of a credential, shared by the wires of one exchange and its session. */
final class LiveCredential {

    private volatile Map<String, String> headers;
    private volatile Mask mask;
    private volatile Target.Renewal renewal;

    LiveCredential(Target target) {
        headers = target.headers();
        mask = new Mask(target);
        renewal = target.renewal();
    }

    Map<String, String> headers() {
        return headers;
    }

    /** Hides every secret that these headers have held. */
    Mask mask() {
        return mask;
    }

    void renewBy(Target.Renewal given) {
        renewal = given;
    }

    /** Whether there are other headers to try. Requests that were refused together share one renewal. */
    synchronized boolean renew(Map<String, String> refused, Outcome.Unauthorized why) {
        if (headers.equals(refused)) {
            Map<String, String> next = renewal.of(refused, why);
            mask = mask.and(next);
            headers = next;
        }
        return !headers.equals(refused);
    }

    /** Learns of a newer token, with which any node may have posted an answer, before the server can echo it. */
    synchronized void catchUp() {
        mask = mask.and(renewal.of(headers, null));
    }
}
