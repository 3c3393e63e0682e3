package dev.holdpoint.event;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Texts;
import dev.holdpoint.egress.Egress;
import dev.holdpoint.event.Courier.Failure;
import dev.holdpoint.event.Deliveries.Backlog;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.Scope;
import dev.holdpoint.tenancy.Secret;
import dev.holdpoint.vault.Vault;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Webhooks", description = "These routes need the scope `manage`.")
@RestController
@RequestMapping("/v1/webhooks")
class WebhookController {

    private static final int MAX_URL_LENGTH = 4096;

    record NewWebhook(String url, @Nullable List<String> types, @Nullable String instance, @Nullable String subject) {

        @Override
        public String toString() {
            return "NewWebhook";
        }
    }

    /** {@code secret} is shown only by the request that makes it. */
    record WebhookView(UUID id, @Nullable Secret secret, String url, List<String> types, @Nullable String instance,
            @Nullable String subject, String status, long retrying, long dead, Instant createdAt) {

        @Override
        public String toString() {
            return "Webhook " + id;
        }
    }

    record WebhookList(List<WebhookView> webhooks, @Nullable String next) {}

    record DeliveryList(List<Delivery> deliveries, @Nullable String next) {}

    record Redrive(@Nullable List<UUID> eventIds) {}

    record Redriven(int redriven) {}

    record Trial(boolean delivered, @Nullable String error) {}

    private final Webhooks webhooks;
    private final Deliveries deliveries;
    private final Courier courier;
    private final Vault vault;
    private final Clock clock;

    WebhookController(Webhooks webhooks, Deliveries deliveries, Courier courier, Vault vault, Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.courier = courier;
        this.vault = vault;
        this.clock = clock;
    }

    @Operation(summary = "Create a webhook that reaches no further than the caller's key")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    WebhookView createWebhook(Caller caller, @RequestBody NewWebhook body) {
        caller.requireAny(Scope.MANAGE);
        String instance = Texts.optional("instance", body.instance(), Caller.MAX_ID_LENGTH);
        String subject = Texts.optional("subject", body.subject(), Caller.MAX_ID_LENGTH);
        if (instance != null && !caller.reaches(instance)) {
            throw Webhooks.noSuchInstance();
        }
        return view(webhooks.create(caller, url(body.url()), Selection.types(body.types()),
                instance == null ? caller.instance() : instance, caller.subject() == null ? subject : caller.subject()),
                true);
    }

    @Operation(summary = "List webhooks, without their secrets")
    @GetMapping
    WebhookList listWebhooks(Caller caller, Paging paging) {
        caller.requireAny(Scope.MANAGE);
        Page<Webhook> page = webhooks.list(caller, paging);
        return new WebhookList(page.items().stream().map(webhook -> view(webhook, false)).toList(), page.next());
    }

    @Operation(summary = "Read a webhook, without its secret")
    @GetMapping("/{webhookId}")
    WebhookView readWebhook(Caller caller, @PathVariable UUID webhookId) {
        return view(managed(caller, webhookId), false);
    }

    @Operation(summary = "Delete a webhook and what it has not delivered")
    @DeleteMapping("/{webhookId}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteWebhook(Caller caller, @PathVariable UUID webhookId) {
        caller.requireAny(Scope.MANAGE);
        webhooks.delete(caller, webhookId);
    }

    @Operation(summary = "Replace the secret. The old one signs too for a day")
    @PostMapping("/{webhookId}/rotate-secret")
    WebhookView rotateWebhookSecret(Caller caller, @PathVariable UUID webhookId) {
        caller.requireAny(Scope.MANAGE);
        return view(webhooks.rotateSecret(caller, webhookId), true);
    }

    @Operation(summary = "Send one `webhook.test` event now, and say how that went")
    @PostMapping("/{webhookId}/test")
    Trial testWebhook(Caller caller, @PathVariable UUID webhookId) {
        Webhook webhook = managed(caller, webhookId);
        Event event = Event.of(webhook.tenantId(), webhook.instance(), "webhook.test", clock.instant(), caller.actor(),
                Map.of("webhookId", webhookId.toString()));
        String error = courier.deliver(webhook.destination(vault), event).map(Failure::reason).orElse(null);
        return new Trial(error == null, error);
    }

    @Operation(summary = "List what has not been delivered: `retrying`, `dead` or both")
    @GetMapping("/{webhookId}/deliveries")
    DeliveryList listDeliveries(Caller caller, @PathVariable UUID webhookId, @RequestParam @Nullable String status,
            Paging paging) {
        UUID id = managed(caller, webhookId).id();
        if (status != null && !status.equals("dead") && !status.equals("retrying")) {
            throw Problem.badRequest("'status' must be 'retrying' or 'dead'.");
        }
        Page<Delivery> page = deliveries.list(id, status == null ? null : status.equals("dead"), paging);
        return new DeliveryList(page.items(), page.next());
    }

    @Operation(summary = "Give up one delivery")
    @DeleteMapping("/{webhookId}/deliveries/{eventId}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteDelivery(Caller caller, @PathVariable UUID webhookId, @PathVariable UUID eventId) {
        if (deliveries.forget(managed(caller, webhookId).id(), List.of(eventId)) == 0) {
            throw Problem.notFound("This webhook has no undelivered event of that id.");
        }
    }

    @Operation(summary = "Try undelivered events again now, and enable the webhook if its receiver disabled it")
    @PostMapping("/{webhookId}/redrive")
    Redriven redriveWebhook(Caller caller, @PathVariable UUID webhookId, @RequestBody @Nullable Redrive body) {
        return new Redriven(deliveries.redrive(managed(caller, webhookId).id(), body == null ? null : body.eventIds()));
    }

    private Webhook managed(Caller caller, UUID webhookId) {
        caller.requireAny(Scope.MANAGE);
        return webhooks.read(caller, webhookId);
    }

    private WebhookView view(Webhook webhook, boolean withSecret) {
        Destination destination = webhook.destination(vault);
        Backlog backlog = deliveries.backlog(webhook.id());
        return new WebhookView(webhook.id(), withSecret ? new Secret(destination.secret()) : null,
                destination.url().toString(), webhook.types(), webhook.instance(), webhook.subject(),
                webhook.disabled() ? "disabled" : "active", backlog.retrying(), backlog.dead(), webhook.createdAt());
    }

    private static URI url(String text) {
        Problem unfit = Problem
                .badRequest("'url' must be a full http or https address, with no user name or password.");
        try {
            var url = new URI(Texts.required("url", text, MAX_URL_LENGTH).strip());
            if (Egress.isWebAddress(url)) {
                return url;
            }
            throw unfit;
        } catch (URISyntaxException _) {
            throw unfit;
        }
    }
}
