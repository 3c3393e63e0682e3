package dev.holdpoint.call;

import dev.holdpoint.tenancy.Access;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** One call, seen change by change, for a door that keeps a stream open on it. For one thread. */
public final class Following implements AutoCloseable {

    private final Vigils.Vigil vigil;
    private final Access access;
    private Call call;

    private Following(Vigils.Vigil vigil, Access access, Call call) {
        this.vigil = vigil;
        this.access = access;
        this.call = call;
    }

    /** Takes over the vigil, and ends it if there is no call to follow. */
    static Optional<Following> from(Vigils.Vigil vigil, Access access, Function<Vigils.Vigil, Optional<Call>> first) {
        Optional<Call> call = Optional.empty();
        try {
            call = first.apply(vigil);
            return call.map(found -> new Following(vigil, access, found));
        } finally {
            if (call.isEmpty()) {
                vigil.close();
            }
        }
    }

    public UUID callId() {
        return call.id();
    }

    /** The call as it was last seen, which takes no read. */
    CallView known() {
        return CallView.of(call, access);
    }

    public CallView now() {
        call = vigil.current(call);
        return CallView.of(call, access);
    }

    /** The call after its next change, or as it stands at the limit. */
    public CallView next(Duration limit) {
        call = vigil.next(call, limit);
        return CallView.of(call, access);
    }

    /** Reads the row, for the progress and logs that another node saves without waking anybody. */
    public CallView reread() {
        call = vigil.reread(call);
        return CallView.of(call, access);
    }

    @Override
    public void close() {
        vigil.close();
    }
}
