package dev.holdpoint.vault;

import java.util.List;
import java.util.Map;

/**
 * The master keys that a node holds, and what depends on them.
 *
 * @param wrapped for each key that is still needed, the number of rows that it wraps
 */
public record KeysetStatus(long primary, List<Long> keys, Map<Long, Long> wrapped) {

    boolean needs(long id) {
        return wrapped.containsKey(id);
    }
}
