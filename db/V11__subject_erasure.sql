-- The latest erasure of each subject, kept for as long as a response that began before it can be under way.
create table subject_erasure (
    tenant_id    uuid        not null references tenant on delete cascade,
    subject_hash bigint      not null, -- keyed; also the advisory lock that the erasing transaction holds
    id           uuid        not null,
    erased_at    timestamptz not null,
    primary key (tenant_id, subject_hash)
);

-- Whether the subject is being erased, or has been since the erasure that the caller knows of. If not, the next erasure
-- waits for the caller's commit, and so finds its rows. It is a function because the table must be read in a snapshot
-- that is taken after the lock.
create function erased_since(tenant uuid, hash bigint, known uuid) returns boolean language plpgsql as $$
begin
    if not pg_try_advisory_xact_lock_shared(hash) then
        return true;
    end if;
    return exists (select from subject_erasure
                   where tenant_id = tenant and subject_hash = hash and id is distinct from known);
end $$;
