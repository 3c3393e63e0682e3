package dev.holdpoint.responses;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What a request's headers say about its tool calls.
 *
 * @param answerWait how long to wait for a person, if not as the settings say
 * @param stillAdmitted whether the key still holds, which a loop of many minutes cannot take for granted
 */
record Terms(@Nullable String idempotencyKey, @Nullable String traceId, @Nullable Duration answerWait,
        BooleanSupplier stillAdmitted) {}
