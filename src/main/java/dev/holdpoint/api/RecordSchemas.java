package dev.holdpoint.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotationUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Teaches the OpenAPI generator what our types mean: a JSON tree is any JSON, what is not nullable is always there, and
 * a subtype has its own tag.
 */
@SuppressWarnings("rawtypes") // The generator's interface has them.
class RecordSchemas implements ModelConverter {

    @Override
    public @Nullable Schema resolve(AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Class<?> raw = Json.mapper().constructType(type.getType()).getRawClass();
        if (raw == Object.class || JsonNode.class.isAssignableFrom(raw)) {
            var any = new JsonSchema();
            if (raw == ObjectNode.class) {
                any.addType("object");
            }
            return any;
        }
        Schema<?> schema = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
        if (schema != null) {
            String ref = schema.get$ref();
            Schema<?> model = ref == null
                    ? schema
                    : context.getDefinedModels().get(ref.substring(ref.lastIndexOf('/') + 1));
            if (model != null && model.getProperties() != null && raw.isRecord()) {
                require(raw, model);
                tag(raw, model);
            }
        }
        return schema;
    }

    private static void require(Class<?> record, Schema<?> model) {
        Stream<String> declared = Objects.requireNonNullElse(model.getRequired(), List.<String>of()).stream();
        Stream<String> nonNull = Stream.of(record.getRecordComponents())
                .filter(component -> !component.getAnnotatedType().isAnnotationPresent(Nullable.class))
                .map(RecordSchemas::name);
        model.setRequired(Stream.concat(declared, nonNull).distinct().toList());
    }

    private static void tag(Class<?> record, Schema<?> model) {
        JsonTypeInfo family = AnnotationUtils.findAnnotation(record, JsonTypeInfo.class);
        JsonTypeName member = record.getAnnotation(JsonTypeName.class);
        if (family != null && member != null) {
            model.addProperty(family.property(), new StringSchema()._const(member.value()));
        }
    }

    private static String name(RecordComponent component) {
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        return renamed == null || renamed.value().isEmpty() ? component.getName() : renamed.value();
    }
}
