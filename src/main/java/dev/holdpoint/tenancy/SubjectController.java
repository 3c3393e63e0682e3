package dev.holdpoint.tenancy;

import dev.holdpoint.api.Texts;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Subjects", description = "A subject is the end user that a call acts for.")
@RestController
class SubjectController {

    record Erasure(String subject) {}

    private final ApplicationEventPublisher events;
    private final Erasing erasing;

    SubjectController(ApplicationEventPublisher events, Erasing erasing) {
        this.events = events;
        this.erasing = erasing;
    }

    /** The subject is in the body, so that it stays out of access logs. */
    @Operation(summary = "Erase everything about one subject, on every instance of the tenant")
    @PostMapping("/v1/subjects/erase")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void eraseSubject(Caller caller, @RequestBody Erasure body) {
        caller.requireManagingTenant();
        String subject = Texts.required("subject", body.subject(), Caller.MAX_ID_LENGTH);
        erasing.run(caller.tenantId(), () -> {
            events.publishEvent(new SubjectErased(caller.tenantId(), subject));
            events.publishEvent(
                    new TenancyChanged(caller.tenantId(), null, "subject.erased", caller.actor(), Map.of()));
        });
    }
}
