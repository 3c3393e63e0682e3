-- Events are ordered by the id of the transaction that wrote them, since a snapshot tells exactly which of those are
-- still open. But transaction ids start again after a restore and can repeat after a failover. So the first writer on
-- each run of the server picks a shift that lifts them to the present time in microseconds, which no earlier run has
-- reached: no server starts a million transactions a second.
create table event_clock (
    only_row       boolean primary key default true check (only_row),
    server_started timestamptz not null,
    shift          bigint      not null
);
insert into event_clock (server_started, shift) values ('epoch', 0);

create function event_tx() returns bigint language plpgsql as $$
declare
    lift bigint;
begin
    loop
        select shift into lift from event_clock where server_started = pg_postmaster_start_time();
        exit when found;
        update event_clock
        set server_started = pg_postmaster_start_time(),
            shift = greatest((extract(epoch from clock_timestamp()) * 1000000)::bigint, (select max(tx) + 1 from event))
                    - pg_snapshot_xmin(pg_current_snapshot())::text::bigint
        where server_started <> pg_postmaster_start_time();
        perform from event_clock;
        if not found then
            raise exception 'The table event_clock has lost its row. Restore it together with the table event.';
        end if;
    end loop;
    return lift + pg_current_xact_id()::text::bigint;
end $$;

-- The audit trail, the feed and the webhook outbox. It holds ids, names and sizes, never content.
create table event (
    tx           bigint      not null default event_tx(),
    at           timestamptz not null,
    id           uuid        not null,
    tenant_id    uuid        not null,
    call_id      uuid,
    request_id   uuid,
    instance     text,
    type         text        not null,
    actor        text        not null,
    endpoint     text,
    tool         text,
    subject      text,
    conversation text,
    reference    text,
    trace_id     text,
    detail       json,
    primary key (tx, id)
);

-- The last two columns let a feed pass over other instances and subjects without reading their rows.
create index event_feed on event (tenant_id, tx, id, instance, subject);
create index event_timeline on event (call_id) where call_id is not null;

-- How far the table reaches in the reader's snapshot, and which earlier transactions may still add to it.
create view event_frontier as
select coalesce(head.tx, 0) as last_tx,
       array(select shift + xid::text::bigint
             from event_clock, pg_snapshot_xip(pg_current_snapshot()) xid
             where server_started = pg_postmaster_start_time() and shift + xid::text::bigint < head.tx) as open_txs
from (select max(tx) as tx from event) head;

-- A webhook is a reader of the event table, so an event costs nothing more when it is written.
create table webhook (
    id          uuid primary key,
    tenant_id   uuid        not null references tenant on delete cascade,
    instance    text,
    subject     text,
    types       text[]      not null,
    destination bytea       not null, -- sealed: the URL and the signing secrets
    disabled    boolean     not null default false,
    created_at  timestamptz not null,
    cursor      text        not null,
    unread_from bigint      not null, -- these two repeat the cursor, for the query that finds work
    unread_txs  bigint[]    not null,
    holder      uuid,                 -- the node that is delivering now
    foreign key (tenant_id, instance) references instance on delete cascade
);
create index webhook_by_tenant on webhook (tenant_id, id);

-- Only a delivery that did not succeed at once has a row. Without a next attempt it is a dead letter.
create table webhook_delivery (
    webhook_id      uuid        not null references webhook on delete cascade,
    event_id        uuid        not null,
    event_tx        bigint      not null,
    attempts        integer     not null,
    last_error      text,
    next_attempt_at timestamptz,
    primary key (webhook_id, event_id)
);
create index webhook_delivery_due on webhook_delivery (webhook_id, next_attempt_at);
create index webhook_delivery_by_age on webhook_delivery (event_tx);
