package dev.holdpoint.facade;

import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.Directory;
import dev.holdpoint.endpoint.EndpointView;
import dev.holdpoint.endpoint.Endpoints;
import dev.holdpoint.endpoint.Inquiry;
import dev.holdpoint.endpoint.Reading;
import dev.holdpoint.endpoint.Standing;
import dev.holdpoint.endpoint.Standings;
import dev.holdpoint.store.Lane;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Passes on what cannot ask or act: the lists of prompts and resources, and completion. */
@Component
class Passages {

    /** After a change of the set-up, every open stream reads the endpoints again. */
    private final Lane lane = new Lane(4);
    private final Standings standings;
    private final Directory directory;
    private final Endpoints endpoints;

    Passages(Standings standings, Directory directory, Endpoints endpoints) {
        this.standings = standings;
        this.directory = directory;
        this.endpoints = endpoints;
    }

    ObjectNode pass(Turn turn) {
        Inquiry inquiry = turn.visit().about(endpointFor(turn));
        return switch (directory.request(inquiry, turn.method(), turn.paramsForServer())) {
            case Reading.Read<JsonNode>(var result) -> Envelope.copyOf(result);
            case Reading.SignIn<JsonNode> _ -> throw Refusal.internal(
                    "The server wants a sign-in first. Call the tool " + ToolListing.SIGN_IN + ", then try again.");
            case Reading.Failed<JsonNode>(var fault) -> throw Refusal.passingOn(fault.remote(), turn.client())
                    .orElseGet(() -> Refusal.internal(fault.message()));
        };
    }

    /** The endpoint of this path, if it enables the feature that the request belongs to. */
    String endpointFor(Turn turn) {
        boolean prompts = turn.method().startsWith("prompts/") || (turn.method().equals("completion/complete")
                && turn.params().at("/ref/type").asString("").equals("ref/prompt"));
        String feature = prompts ? "prompts" : "resources";
        String endpoint = turn.visit().endpoint();
        if (endpoint == null || !standing(turn.visit(), endpoint).enabled().contains(feature)) {
            throw Refusal.noSuchMethod(turn.client(), "There are no " + feature + " here. They are served on"
                    + " /mcp/{instance}/{endpoint}, if the endpoint has \"" + feature + "\" in its `enable`.");
        }
        return endpoint;
    }

    List<EndpointView> endpointsOf(Visit visit) {
        return lane.get(() -> endpoints.all(visit.access().tenantId(), visit.access().instance())).stream()
                .filter(endpoint -> visit.reaches(endpoint.name())).toList();
    }

    Standing standing(Visit visit, String endpoint) {
        return standings.read(visit.about(endpoint)).orElseThrow(() -> Problem.notFound(
                "The instance has no endpoint named " + endpoint + ". Correct the URL, or register the endpoint."));
    }
}
