package dev.holdpoint.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SseParserTest {

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void readsFramesAsTheStandardSays(String lineEnd) {
        String stream = """
                \uFEFFid: 1
                data:

                : ping

                event: other
                retry: 250
                data:  two spaces
                data
                data:é:x

                retry: soon
                unknown: field

                data: cut off""".replace("\n", lineEnd);

        assertThat(parse(stream.getBytes(UTF_8), () -> 4096))
                .containsExactly("1|message||null", "null|other| two spaces\n\né:x|PT0.25S");
    }

    @Property(seed = "1", tries = 500)
    void anySplitOfAnyStreamGivesTheSameEvents(@ForAll("streams") String stream, @ForAll long seed) {
        byte[] bytes = stream.getBytes(UTF_8);
        Random random = new Random(seed);
        assertThat(parse(bytes, () -> 1 + random.nextInt(7))).isEqualTo(parse(bytes, () -> bytes.length));
    }

    @Property(seed = "2", tries = 200)
    void readsBackWhatItFrames(@ForAll String text, @ForAll long seed) {
        Message message = new Message.Notification("m", Json.object().put("text", text));
        Random random = new Random(seed);
        assertThat(parse(SseEvent.frame(message), () -> 1 + random.nextInt(7)))
                .containsExactly("null|message|" + new String(message.bytes(), UTF_8) + "|null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "data: x\n", "data\n"})
    void refusesAFrameOverTheLimit(String piece) {
        assertThatThrownBy(() -> parse(piece.repeat(20_000).getBytes(UTF_8), () -> 100))
                .isInstanceOf(MalformedMessage.class).hasMessageContaining("10000 bytes");
    }

    @Test
    void theLimitIsForOneFrameAndNotForTheStream() {
        assertThat(parse(": ping\n\ndata: x\n\n".repeat(5000).getBytes(UTF_8), () -> 100)).hasSize(5000);
    }

    @Provide
    Arbitrary<String> streams() {
        return Arbitraries.of("data", "data: ", "data:", "id: ", "event: ", "retry: ", ":", " ", "\n", "\n\n", "\r",
                "\r\n", "\r\n\r\n", "42", "{}", "é", "\uD83D\uDE00", "\uFEFF", "\0").list().ofMaxSize(60)
                .map(pieces -> String.join("", pieces));
    }

    private static List<String> parse(byte[] stream, Supplier<Integer> pieceSize) {
        SseParser parser = new SseParser(10_000);
        List<SseEvent> events = new ArrayList<>();
        for (int at = 0; at < stream.length;) {
            int length = Math.min(pieceSize.get(), stream.length - at);
            events.addAll(parser.feed(stream, at, length));
            at += length;
        }
        return events.stream().map(e -> e.id() + "|" + e.type() + "|" + new String(e.data(), UTF_8) + "|" + e.retry())
                .toList();
    }
}
