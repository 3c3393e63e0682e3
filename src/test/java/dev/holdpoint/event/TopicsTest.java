package dev.holdpoint.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicsTest {

    private static final UUID TENANT = new UUID(1, 2);

    @ParameterizedTest
    @CsvSource(textBlock = """
            # instance, subject, conversation, woken
            agent, ,    ,    true
            agent, ann, ,    true
            agent, ,    c-1, true
            agent, ann, c-1, true
            other, ,    ,    false
            agent, bob, ,    false
            agent, ,    c-2, false
            agent, ,    ann, false
            """)
    void anEventWakesThoseWhoAskedForItsInstanceSubjectOrConversation(String instance, String subject,
            String conversation, boolean woken) {
        var touched = new HashSet<Long>();
        Topics.touchedBy(TENANT, "agent", "ann", "c-1", null, "input_request.created", touched::add);

        assertThat(touched.contains(Topics.feed(TENANT, instance, subject, conversation))).isEqualTo(woken);
        assertThat(touched.contains(Topics.inbox(TENANT, instance, subject, conversation))).isEqualTo(woken);
        assertThat(touched).contains(Topics.feed(TENANT, null, null, null), Topics.feed(TENANT, null, "ann", null))
                .doesNotContain(Topics.feed(new UUID(1, 3), instance, subject, conversation));
    }
}
