package dev.holdpoint.endpoint.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChallengeTest {

    @ParameterizedTest
    @ValueSource(strings = {"Bearer resource_metadata=\"https://a.example/m?x=1,2\", scope=\"read write\"",
            "bearer Scope=\"read  write read\",RESOURCE_METADATA=\"https://a.example/m?x=1,2\"",
            "Basic realm=\"scope=no\", Bearer error_description=\"a \\\"scope=no\\\", b\", scope=\"read write\", "
                    + "resource_metadata=\"https://a.example/m?x=1,2\", DPoP scope=\"no\""})
    void readsTheBearerChallengeHoweverItIsWritten(String header) {
        assertThat(Challenge.parse(header))
                .isEqualTo(new Challenge("https://a.example/m?x=1,2", List.of("read", "write")));
    }

    @Property(seed = "6", tries = 2000)
    void noHeaderFailsOrGivesABlankScope(
            @ForAll @CharRange(from = 'a', to = 'c') @Chars({' ', ',', '=', '"', '\\'}) String rest) {
        assertThat(Challenge.parse("Bearer scope=" + rest).scopes()).noneMatch(String::isBlank);
        assertThat(Challenge.parse(rest)).isEqualTo(Challenge.NONE);
    }
}
