package dev.holdpoint.tenancy;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What a key may do. None implies another, so that an agent that calls cannot also answer. */
public enum Scope {
    CALL, ANSWER, MANAGE;

    @JsonValue
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Set<Scope> fromIds(String[] ids) {
        var scopes = EnumSet.noneOf(Scope.class);
        for (String id : ids) {
            scopes.add(valueOf(id.toUpperCase(Locale.ROOT)));
        }
        return scopes;
    }

    static String[] toIds(Collection<Scope> scopes) {
        return scopes.stream().distinct().sorted().map(Scope::id).toArray(String[]::new);
    }
}
