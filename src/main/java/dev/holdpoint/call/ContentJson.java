package dev.holdpoint.call;

import dev.holdpoint.protocol.Json;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Has every door read arguments and answers as a server's messages are read. */
@Component
class ContentJson implements JsonMapperBuilderCustomizer {

    @Override
    public void customize(JsonMapper.Builder mapper) {
        Json.forContent(mapper);
    }
}
