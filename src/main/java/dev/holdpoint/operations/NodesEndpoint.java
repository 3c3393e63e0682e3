package dev.holdpoint.operations;

import dev.holdpoint.api.Problem;
import dev.holdpoint.cluster.Node;
import dev.holdpoint.cluster.NodeStatus;
import dev.holdpoint.cluster.Nodes;
import java.util.List;
import java.util.UUID;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "nodes")
class NodesEndpoint {

    record Cluster(UUID self, List<NodeStatus> nodes) {}

    private final Node node;
    private final Nodes nodes;

    NodesEndpoint(Node node, Nodes nodes) {
        this.node = node;
        this.nodes = nodes;
    }

    @ReadOperation
    Cluster list() {
        return new Cluster(node.id(), nodes.list());
    }

    @WriteOperation
    Cluster drain(@Selector UUID id, boolean draining) {
        if (!(draining ? nodes.drain(id) : nodes.resume(id))) {
            throw Problem.notFound("No node with that id is alive. GET /actuator/nodes lists them.");
        }
        return list();
    }
}
