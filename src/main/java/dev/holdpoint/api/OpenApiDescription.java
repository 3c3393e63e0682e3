package dev.holdpoint.api;

import static io.swagger.v3.oas.models.Components.COMPONENTS_SCHEMAS_REF;

import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.Discriminator;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springdoc.core.converters.ModelConverterRegistrar;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Adds to the generated description what all routes share, so that no controller repeats it. */
@Component
class OpenApiDescription implements OpenApiCustomizer, OperationCustomizer {

    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Paging.class);
    }

    /** The converter added last runs first. Ours must: springdoc's own would take a JSON tree for a bean, and fail. */
    OpenApiDescription(ObjectProvider<ModelConverterRegistrar> springdocsConverters) {
        springdocsConverters.ifAvailable(_ -> ModelConverters.getInstance(true).addConverter(new RecordSchemas()));
    }

    @Override
    public void customise(OpenAPI api) {
        api.info(new Info().title("Holdpoint").version("1")
                .description("Pauses MCP tool calls for a person, durably, and resumes them on any node."));
        api.servers(List.of(new Server().url("/")));
        api.schemaRequirement("key", new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer")
                .description(
                        "An API key, a browser token, a JWT of the tenant's identity provider, or the operator key."));
        api.security(List.of(new SecurityRequirement().addList("key")));
        api.schema("Problem", new ObjectSchema().description("RFC 9457. Some codes add properties of their own.")
                .addProperty("title", new StringSchema()).addProperty("status", new IntegerSchema())
                .addProperty("code", new StringSchema().description("Stable, for programs."))
                .addProperty("detail", new StringSchema().description("The cause and the remedy."))
                .required(List.of("title", "status", "code", "detail")));
        api.getComponents().getSchemas().forEach((name, schema) -> mapSubtype(api, name, schema));
        api.getPaths().forEach((path, item) -> item.readOperations().forEach(operation -> complete(path, operation)));
    }

    @Override
    public Operation customize(Operation operation, HandlerMethod handler) {
        if (List.of(handler.getMethod().getParameterTypes()).contains(Paging.class)) {
            operation.addParametersItem(new QueryParameter().name("limit").schema(new IntegerSchema()
                    ._default(Paging.DEFAULT_LIMIT).minimum(BigDecimal.ONE).maximum(new BigDecimal(Paging.MAX_LIMIT))));
            operation.addParametersItem(new QueryParameter().name("cursor").schema(new StringSchema())
                    .description("The `next` of the page before."));
        }
        return operation;
    }

    /** The generator writes a subtype as all of its parent and its own properties, and leaves out which tag names it. */
    private static void mapSubtype(OpenAPI api, String name, Schema<?> schema) {
        if (schema.getAllOf() == null || schema.getAllOf().getFirst().get$ref() == null) {
            return;
        }
        String parent = schema.getAllOf().getFirst().get$ref().substring(COMPONENTS_SCHEMAS_REF.length());
        Discriminator tags = Objects.requireNonNull(api.getComponents().getSchemas().get(parent)).getDiscriminator();
        Schema<?> own = schema.getAllOf().getLast();
        Schema<?> tag = tags == null || own.getProperties() == null
                ? null
                : own.getProperties().get(tags.getPropertyName());
        if (tags != null && tag != null && tag.getConst() instanceof String value) {
            tags.mapping(value, COMPONENTS_SCHEMAS_REF + name);
        }
    }

    private static void complete(String path, Operation operation) {
        var parameters = new ArrayList<Parameter>(Objects.requireNonNullElse(operation.getParameters(), List.of()));
        if (path.contains("{instance}")) {
            parameters.removeIf(parameter -> "instance".equals(parameter.getName()));
            parameters.addFirst(new PathParameter().name("instance").schema(new StringSchema().pattern(Names.PATTERN)));
        }
        parameters.stream().filter(parameter -> "wait".equals(parameter.getName()))
                .forEach(wait -> wait.description("How many seconds to wait.").getSchema().minimum(BigDecimal.ZERO)
                        .maximum(new BigDecimal(Waits.MAX_SECONDS)));
        operation.setParameters(parameters.isEmpty() ? null : parameters);
        operation.getResponses().computeIfPresent("304", (_, unchanged) -> unchanged.content(null));
        addProblem(operation, "4XX", "Refused. The problem says why.");
        addProblem(operation, "5XX", "Not served. A 503 may be sent again.");
    }

    /** Also beside a door's own error shape, since a request can be refused before it reaches the door. */
    private static void addProblem(Operation operation, String statuses, String description) {
        ApiResponse response = operation.getResponses().computeIfAbsent(statuses,
                _ -> new ApiResponse().description(description));
        response.content(Objects.requireNonNullElseGet(response.getContent(), Content::new)
                .addMediaType("application/problem+json", new MediaType().schema(new Schema<>().$ref("Problem"))));
    }
}
