package dev.holdpoint.call;

import dev.holdpoint.connector.Connector;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** What an attempt works with. */
@Component
record Engine(Connector connector, Gate gate, Transitions transitions, CallReader reader,
        Followers followers, Attempts attempts, InBandReplies inBandReplies, CallMeters meters,
        CallSettings settings, ApplicationEventPublisher publisher) {}
