package dev.holdpoint.responses;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * Settings of the Responses door.
 *
 * @param maxRounds how often the model is asked for one response
 * @param maxToolCalls how many tool calls one response may make
 * @param maxHistory the largest conversation that is read or sent to a model
 * @param modelTimeout for one answer of the model, streamed or not
 * @param toolWait how long a response waits for a tool that is running
 * @param answerWait how long a response waits for a person, unless its request says otherwise
 * @param retention how long a conversation is kept after its last response
 */
@ConfigurationProperties("holdpoint.responses")
record ResponsesSettings(
        @DefaultValue("25") int maxRounds,
        @DefaultValue("128") int maxToolCalls,
        @DefaultValue("32MB") DataSize maxHistory,
        @DefaultValue("10m") Duration modelTimeout,
        @DefaultValue("2m") Duration toolWait,
        @DefaultValue("30s") Duration answerWait,
        @DefaultValue("30d") Duration retention) {

    ResponsesSettings {
        Assert.isTrue(maxRounds >= 1, "HOLDPOINT_RESPONSES_MAX_ROUNDS must be 1 or more");
        Assert.isTrue(maxToolCalls >= 1, "HOLDPOINT_RESPONSES_MAX_TOOL_CALLS must be 1 or more");
        Assert.isTrue(maxHistory.toKilobytes() >= 1, "HOLDPOINT_RESPONSES_MAX_HISTORY must be 1KB or more, as in 32MB");
        Assert.isTrue(modelTimeout.isPositive(),
                "HOLDPOINT_RESPONSES_MODEL_TIMEOUT must be longer than zero, as in 10m");
    }
}
