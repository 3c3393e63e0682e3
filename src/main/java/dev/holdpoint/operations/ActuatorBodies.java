package dev.holdpoint.operations;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The actuator reads each body as a map of strings, for which the API's strict mapper would refuse true or 100. */
@Component
class ActuatorBodies implements WebMvcConfigurer {

    private static final ResolvableType STRINGS = ResolvableType.forClassWithGenerics(Map.class, String.class,
            String.class);

    @Override
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
        converters.addCustomConverter(new JacksonJsonHttpMessageConverter() {
            @Override
            public boolean canRead(ResolvableType type, @Nullable MediaType mediaType) {
                return type.toClass() == Map.class && STRINGS.isAssignableFrom(type) && super.canRead(type, mediaType);
            }

            @Override
            protected boolean canWrite(@Nullable MediaType mediaType) {
                return false;
            }
        });
    }
}
