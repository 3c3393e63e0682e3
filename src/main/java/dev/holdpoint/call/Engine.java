package dev.holdpoint.call;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.event.Changes;
import org.springframework.stereotype.Component;

/** What an attempt works with. */
@Component
record Engine(Connector connector, Gate gate, Transitions transitions, CallReader reader, Ledger ledger,
        Followers followers, Changes changes, Attempts attempts, InBandReplies inBandReplies, CallMeters meters,
        CallSettings settings) {}
