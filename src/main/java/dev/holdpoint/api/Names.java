package dev.holdpoint.api;

import java.util.regex.Pattern;

/** The names that clients choose for instances and endpoints. */
public final class Names {

    static final String PATTERN = "^[a-z0-9][a-z0-9-]{0,62}$";
    private static final Pattern NAME = Pattern.compile(PATTERN);

    private Names() {}

    public static boolean isValid(String name) {
        return NAME.matcher(name).matches();
    }

    public static String require(String kind, String name) {
        if (!isValid(name)) {
            throw Problem.badRequest("The name of an " + kind + " is 1 to 63 lower-case letters, digits and hyphens,"
                    + " and does not begin with a hyphen.");
        }
        return name;
    }
}
