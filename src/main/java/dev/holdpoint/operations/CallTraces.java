package dev.holdpoint.operations;

import dev.holdpoint.call.TraceIds;
import dev.holdpoint.event.Event;
import dev.holdpoint.event.Events;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProviderBuilder;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.micrometer.tracing.opentelemetry.autoconfigure.SdkTracerProviderBuilderCustomizer;
import org.springframework.stereotype.Component;

/**
 * Makes a span of each step of a call, in the call's own trace. An answer comes minutes later in a request of another
 * trace, perhaps on another node: its span joins the call's trace and links to that request.
 */
@Component
class CallTraces implements SmartInitializingSingleton, SdkTracerProviderBuilderCustomizer, IdGenerator {

    private static final ScopedValue<String> TRACE_OF_CALL = ScopedValue.newInstance();

    private final ObjectProvider<OpenTelemetry> telemetry;
    private final ObjectProvider<Events> events;

    CallTraces(ObjectProvider<OpenTelemetry> telemetry, ObjectProvider<Events> events) {
        this.telemetry = telemetry;
        this.events = events;
    }

    @Override
    public void afterSingletonsInstantiated() {
        telemetry.ifAvailable(present -> {
            Tracer tracer = present.getTracer("dev.holdpoint");
            events.getObject().onCommitted(event -> trace(tracer, event));
        });
    }

    @Override
    public void customize(SdkTracerProviderBuilder provider) {
        provider.setIdGenerator(this);
    }

    /** OpenTelemetry has no other way to put a span without a parent in a given trace. */
    @Override
    public String generateTraceId() {
        return TRACE_OF_CALL.isBound() ? TRACE_OF_CALL.get() : IdGenerator.random().generateTraceId();
    }

    @Override
    public String generateSpanId() {
        return IdGenerator.random().generateSpanId();
    }

    private static void trace(Tracer tracer, Event event) {
        if (event.traceId() == null || event.callId() == null) {
            return;
        }
        String traceId = TraceIds.onTheWire(event.traceId());
        SpanBuilder span = tracer.spanBuilder(event.type())
                .setAttribute("holdpoint.tenant.id", event.tenantId().toString())
                .setAttribute("holdpoint.call.id", event.callId().toString())
                .setAttribute("holdpoint.endpoint", Objects.toString(event.endpoint(), ""))
                .setAttribute("holdpoint.tool", Objects.toString(event.tool(), ""));
        SpanContext request = Span.current().getSpanContext();
        if (!request.getTraceId().equals(traceId)) {
            span.setNoParent().addLink(request);
        }
        ScopedValue.where(TRACE_OF_CALL, traceId).run(() -> span.startSpan().end());
    }
}
