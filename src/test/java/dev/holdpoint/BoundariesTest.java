package dev.holdpoint;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.modulith.core.ApplicationModule;
import org.springframework.modulith.core.ApplicationModules;

class BoundariesTest {

    private static final String UNDER_CALL = "api time store memory protocol form vault egress cluster tenancy event connector endpoint";

    /** What each package may use. */
    private static final Map<String, String> ARROWS = Map.ofEntries(
            entry("memory", ""),
            entry("api", "memory"),
            entry("time", ""),
            entry("store", "time"),
            entry("protocol", ""),
            entry("form", ""),
            entry("vault", ""),
            entry("egress", "memory time"),
            entry("web", "api"),
            entry("cluster", "store"),
            entry("tenancy", "api memory store vault"),
            entry("sso", "api store vault egress tenancy"),
            entry("event", "api memory store vault egress cluster tenancy"),
            entry("connector", "memory protocol egress"),
            entry("endpoint", "api memory store protocol vault egress tenancy event connector"),
            entry("call", UNDER_CALL),
            entry("facade", UNDER_CALL + " call"),
            entry("responses", UNDER_CALL + " call"),
            entry("operations", UNDER_CALL + " call"));

    private static final ApplicationModules MODULES = ApplicationModules.of(Holdpoint.class);

    @Test
    void thereIsNoCycleAndNoUseOfInternals() {
        MODULES.verify();
    }

    @Test
    void eachPackageUsesOnlyWhatItMay() {
        assertThat(MODULES).isNotEmpty().allSatisfy(module -> {
            assertThat(ARROWS).containsKey(name(module));
            assertThat(module.getDirectDependencies(MODULES).uniqueModules().map(BoundariesTest::name))
                    .as("what %s uses", name(module)).isSubsetOf(Set.of(ARROWS.get(name(module)).split(" ")));
        });
    }

    private static String name(ApplicationModule module) {
        return module.getIdentifier().toString();
    }
}
