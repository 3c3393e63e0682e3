-- A feed may find events through their calls, but an event can outlive its call. No such orphan has a later tx than the
-- latest of these marks.
create table event_orphans (
    id      uuid primary key default gen_random_uuid(),
    last_tx bigint not null
);

-- A mark is replaced and never updated, so that nobody waits for another's transaction. A later mark is just as true, and
-- spares a purge from writing one for each call.
create function mark_orphans() returns trigger language plpgsql as $$
declare
    theirs bigint := (select max(tx) from (select tx from event where call_id = old.id offset 0) timeline);
begin
    if theirs > (select max(last_tx) from event_orphans) then
        delete from event_orphans where id in (select id from event_orphans where last_tx < theirs for update skip locked);
        insert into event_orphans (last_tx) values (theirs + 1000);
    end if;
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
