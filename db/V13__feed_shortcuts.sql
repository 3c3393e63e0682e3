-- A feed may find events through their calls, but an event can outlive its call. No such orphan has a later tx than this.
create table event_orphans (
    only_row boolean primary key default true check (only_row),
    last_tx  bigint not null
);

-- A later mark is just as true, and spares a purge from writing the row for each call.
create function mark_orphans() returns trigger language plpgsql as $$
begin
    update event_orphans set last_tx = theirs.tx + 1000
    from (select max(tx) as tx from (select tx from event where call_id = old.id offset 0) timeline) theirs
    where last_tx < theirs.tx;
    return null;
end $$;

-- A trigger, so that it also holds for the purges of older nodes. An erasure takes the events along, and says so.
create trigger call_leaves_orphans after delete on call for each row
    when (current_setting('holdpoint.erases_events', true) is distinct from 'on') execute function mark_orphans();

-- Nothing is known of the calls that went before the trigger came.
insert into event_orphans (last_tx) select coalesce(max(tx), 0) from event;

-- No event of an ordinary call enters this. It is built only if it is missing, so that an operator can build it
-- beforehand, concurrently.
create index if not exists event_uncommon on event (tenant_id, tx, id) include (instance, subject, type)
    where call_id is null
        or type not in ('call.started', 'call.completed', 'input_request.created', 'input_request.accepted');
