package dev.holdpoint.form;

import static dev.holdpoint.form.Schemas.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatternTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            \\d{3}                               ; room 101    ; room 10
            ^(?!\\.)(?!.*\\.\\.)[\\w.'+\\-]+@\\w+$ ; a.b@c       ; a..b@c
            ^(?=.*[A-Z])(?=.*\\d).{8,}$          ; Password1   ; password1
            ^[\\u00C0-\\u00FF]+$                 ; éü          ; e
            ^\\p{L}+$                            ; Zoë         ; Z0
            ^(?<area>\\d+)\\/(?P<line>\\d+)$      ; 1/2         ; 1-2
            ^a\\sb$                              ; a\u00a0b     ; a_b
            ^\\S+$                               ; ab          ; a\u00a0b
            ^.{1,1000}$                          ; a           ; ``
            """)
    void checksWhatSdksWrite(String pattern, String allowed, String refused) {
        assertThat(check(pattern, allowed)).isInstanceOf(Verdict.Valid.class);
        assertThat(check(pattern, refused)).isInstanceOf(Verdict.Invalid.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"^(a)\\1$", "(?<=a)b", "^(?=a)a|b", "(?i)^a$", "[", "a{2,1}", "((a{999}){999}){999}",
            "(((){999}){999}){999}a"})
    void leavesToTheServerWhatItCannotCheckSafely(String pattern) {
        assertThat(check(pattern, "z")).isInstanceOf(Verdict.Valid.class);
    }

    /** A backtracking matcher would not finish these, or would overflow its stack. */
    @Test
    void neverBacktracks() {
        assertThat(check("^(a+)+$", "a".repeat(10_000) + "!")).isInstanceOf(Verdict.Invalid.class);
        assertThat(check("^(a|b)*$", "ab".repeat(100_000))).isInstanceOf(Verdict.Valid.class);
        assertThat(check("(|)".repeat(900) + "b", "a")).isInstanceOf(Verdict.Invalid.class);
        assertThat(check("^(a?){990}b", "a")).isInstanceOf(Verdict.Invalid.class);
        assertThat(check("^a{0,999}b{0,999}c{0,990}$", "abc")).isInstanceOf(Verdict.Valid.class);
    }

    @Test
    void refusesTextThatWouldTakeTooLong() {
        assertThat(check("a{1000}", "a".repeat(100_000))).isInstanceOfSatisfying(Verdict.Invalid.class,
                invalid -> assertThat(invalid.errors().getFirst().message()).contains("too long"));
    }

    @Property(seed = "1", tries = 2000)
    void agreesWithABacktrackingMatcher(@ForAll("patterns") String pattern,
            @ForAll @Chars({'a', 'b', '1', ' '}) @StringLength(max = 6) String text) {
        assertThat(check(pattern, text) instanceof Verdict.Valid)
                .isEqualTo(Pattern.compile(pattern).matcher(text).find());
    }

    @Provide
    Arbitrary<String> patterns() {
        Arbitrary<String> atoms = Arbitraries.of("a", "b", ".", "\\d", "\\s", "\\S", "[^a]", "[a\\s]", "\\u0061");
        Arbitrary<String> repeats = Arbitraries.of("", "", "*", "+", "?", "{2}", "{1,2}", "{1,}", "*?");
        Arbitrary<String> flat = joined(Combinators.combine(atoms, repeats).as(String::concat));
        Arbitrary<String> groups = Combinators.combine(flat, flat, repeats).as("(%s|%s)%s"::formatted);
        Arbitrary<String> body = joined(Arbitraries.oneOf(List.of(flat, groups)));
        Arbitrary<String> start = Combinators.combine(Arbitraries.of("", "^", "^(?=%s)", "^(?!%s)"), body)
                .as((template, ahead) -> template.replace("%s", ahead));
        return Combinators.combine(start, body, Arbitraries.of("", "$")).as((a, b, c) -> a + b + c);
    }

    private static Arbitrary<String> joined(Arbitrary<String> parts) {
        return parts.list().ofMinSize(1).ofMaxSize(2).map(list -> String.join("", list));
    }

    private static Verdict check(String pattern, String text) {
        return Form.read(JSON.valueToTree(Map.of("properties", Map.of("x", Map.of("pattern", pattern)))))
                .check(JSON.createObjectNode().put("x", text));
    }
}
