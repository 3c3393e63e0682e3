package dev.holdpoint.bench;

import java.io.IOException;

/** One unit of load. It checks what comes back, and throws if that is wrong. */
interface Operation {

    /**
     * One turn of a caller.
     *
     * @param subject the same for all turns of a caller
     * @param number counts the turns of all callers in a run, from 0
     * @param text unique in the whole benchmark, so that no result can pass for another
     */
    record Turn(HttpConnection http, String subject, int number, String text) {

        Turn as(String other) {
            return new Turn(http, other, number, text);
        }
    }

    void run(Turn turn) throws IOException;
}
