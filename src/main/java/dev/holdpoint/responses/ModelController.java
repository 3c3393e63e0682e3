package dev.holdpoint.responses;

import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.Pasted;
import dev.holdpoint.endpoint.ServerUrl;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/instances/{instance}/model")
@Tag(name = "Model", description = "The model server behind an instance's Responses door.")
class ModelController {

    static final String NONE_SET = "This instance has no model server. Set one with PUT /v1/instances/{instance}/model.";

    record SetModel(String baseUrl, @Nullable String apiKey) {

        @Override
        public String toString() {
            return "SetModel[]";
        }
    }

    /** The key is never shown, and neither is the URL's query. */
    record ModelView(String baseUrl, boolean hasApiKey) {

        static ModelView of(ModelServer server) {
            return new ModelView(ServerUrl.shown(server.baseUrl()), server.apiKey() != null);
        }

        @Override
        public String toString() {
            return "ModelView[]";
        }
    }

    private final ModelServers servers;

    ModelController(ModelServers servers) {
        this.servers = servers;
    }

    @PutMapping
    @Operation(summary = "Set the model server, replacing both its URL and its key")
    ModelView setModel(Access access, @RequestBody SetModel body) {
        access.caller().requireManagingEverySubject();
        var server = new ModelServer(ServerUrl.parse(Pasted.line(body.baseUrl(), "baseUrl")),
                body.apiKey() == null ? null : Pasted.token(body.apiKey(), "apiKey"));
        servers.put(access, server);
        return ModelView.of(server);
    }

    @GetMapping
    @Operation(summary = "Read the model server, without its key")
    ModelView readModel(Access access) {
        access.requireAny(Scope.MANAGE);
        return servers.find(access).map(ModelView::of).orElseThrow(() -> Problem.notFound(NONE_SET));
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete the model server, which closes the Responses door")
    void deleteModel(Access access) {
        access.caller().requireManagingEverySubject();
        if (!servers.delete(access)) {
            throw Problem.notFound(NONE_SET);
        }
    }
}
