package dev.holdpoint.call;

import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ScriptedServer.Trait;

/** The ways in which a server asks in the middle of a call. */
enum Way {
    ROUND_TRIP, ON_THE_CALLS_STREAM, ON_THE_STANDING_STREAM;

    ScriptedServer server() {
        return switch (this) {
            case ROUND_TRIP -> ScriptedServer.modern();
            case ON_THE_CALLS_STREAM -> ScriptedServer.legacy();
            case ON_THE_STANDING_STREAM -> ScriptedServer.legacy(Trait.ASKS_ON_STANDING_STREAM);
        };
    }
}
