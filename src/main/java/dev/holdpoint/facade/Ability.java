package dev.holdpoint.facade;

import dev.holdpoint.protocol.Mcp;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a client can be asked. */
enum Ability {

    FORM, URL, SAMPLING, ROOTS, TASKS;

    static Set<Ability> in(JsonNode capabilities) {
        JsonNode elicitation = capabilities.path("elicitation");
        Set<Ability> declared = EnumSet.allOf(Ability.class);
        declared.removeIf(ability -> !switch (ability) {
            // An elicitation capability that names no mode means forms.
            case FORM -> elicitation.isObject() && (elicitation.has("form") || !elicitation.has("url"));
            case URL -> elicitation.hasNonNull("url");
            case SAMPLING -> capabilities.hasNonNull("sampling");
            case ROOTS -> capabilities.hasNonNull("roots");
            case TASKS -> capabilities.path("extensions").hasNonNull(Mcp.TASKS_EXTENSION);
        });
        return declared;
    }

    /** Adds this to a capabilities object. */
    void declareIn(ObjectNode capabilities) {
        switch (this) {
            case FORM, URL -> capabilities.withObjectProperty("elicitation").putObject(word());
            case SAMPLING, ROOTS -> capabilities.putObject(word());
            case TASKS -> capabilities.withObjectProperty("extensions").putObject(Mcp.TASKS_EXTENSION);
        }
    }

    boolean needsPerson() {
        return this == FORM || this == URL;
    }

    private String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
