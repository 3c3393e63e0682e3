package dev.holdpoint.cluster;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Joins the cluster before anything else starts, keeps the lease, and leaves after everything else has stopped. */
@Component
class Membership implements SmartLifecycle {

    private static final Logger log = LoggerFactory.getLogger(Membership.class);

    private final Loop heartbeat = new Loop("heartbeat", this::beat);
    private final Lease lease;
    private final Hints hints;
    private final Hints.Topic joined;
    private final HintListener listener;
    private final ClusterSettings settings;
    private final ApplicationContext context;
    private volatile boolean stopping;

    Membership(Lease lease, Hints hints, HintListener listener, ClusterSettings settings, ApplicationContext context) {
        this.lease = lease;
        this.hints = hints;
        this.joined = hints.topic("joined", _ -> heartbeat.nudge());
        this.listener = listener;
        this.settings = settings;
        this.context = context;
    }

    boolean isDraining() {
        return stopping || lease.latest().draining();
    }

    @Override
    public void start() {
        lease.renew(false, false);
        heartbeat.start();
        hints.sender().start();
        if (settings.listen()) {
            listener.loop().start();
        }
        joined.send(lease.id().toString());
        log.info("This is node {}", lease.id());
    }

    private Duration beat() {
        boolean wasDraining = isDraining();
        lease.renew(stopping, listener.isListening());
        if (isDraining() != wasDraining) {
            AvailabilityChangeEvent.publish(context,
                    wasDraining ? ReadinessState.ACCEPTING_TRAFFIC : ReadinessState.REFUSING_TRAFFIC);
        }
        return settings.heartbeat();
    }

    @EventListener
    void closing(ContextClosedEvent event) {
        if (event.getApplicationContext().equals(context)) {
            stopping = true;
            heartbeat.nudge();
        }
    }

    @Override
    public void stop() {
        heartbeat.stop();
        try {
            lease.release();
        } catch (DataAccessException e) {
            log.warn("The lease could not be given back, so it will run out: {}", e.toString());
        }
        hints.sender().stop();
        listener.loop().stop();
    }

    @Override
    public boolean isRunning() {
        return heartbeat.isRunning();
    }

    @Override
    public boolean isPauseable() {
        return false;
    }

    @Override
    public int getPhase() {
        return 0;
    }
}
