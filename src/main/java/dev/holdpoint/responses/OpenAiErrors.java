package dev.holdpoint.responses;

import dev.holdpoint.api.ErrorShape;
import dev.holdpoint.api.Problem;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Covers what is refused before the door is reached, such as a wrong key, so that an SDK can show the cause. */
@Component
class OpenAiErrors implements ErrorShape {

    private static final Pattern DOOR = Pattern.compile("/v1/instances/[^/]+/responses(/.*)?");

    @Override
    public boolean appliesTo(String path) {
        return DOOR.matcher(path).matches();
    }

    @Override
    public Object of(Problem problem) {
        return ApiError.of(problem).body();
    }
}
