create table call (
    id               uuid primary key,
    tenant_id        uuid        not null,
    instance         text        not null,
    endpoint         text        not null,
    endpoint_id      uuid        not null,
    server_host      text        not null,
    method           text        not null,
    tool             text        not null,
    subject          text,
    conversation     text,
    reference        text,
    trace_id         text        not null,
    input_timeout    integer     not null,
    -- Keyed hashes of the Idempotency-Key and of the body that came with it.
    idempotency_key  bytea,
    fingerprint      bytea,
    created_at       timestamptz not null,

    version          integer     not null,
    status           text        not null,
    updated_at       timestamptz not null,
    -- The node that drives the call. A new attempt fences the one before it.
    attempt          integer     not null,
    node_id          uuid,
    flight           text        not null,
    credential_id    uuid,
    approval         text        not null,
    server_rounds    integer     not null,
    sign_ins         integer     not null,
    cancelling       boolean     not null,
    stream_lost      boolean     not null,
    request_id       uuid,
    error_code       text,

    -- Sealed.
    params           bytea,
    continuation     bytea,
    report           bytea,
    outcome          bytea,

    constraint call_status_is_known check (status in
        ('working', 'input_required', 'completed', 'denied', 'cancelled', 'expired', 'failed', 'outcome_unknown')),
    constraint working_call_has_a_node check (status <> 'working' or node_id is not null),
    constraint paused_call_can_go_on check (status <> 'input_required' or (request_id is not null and params is not null)),
    constraint ended_call_holds_nothing check (status in ('working', 'input_required')
        or (node_id is null and params is null and continuation is null))
);

-- Sealed bytes do not compress, so PostgreSQL need not try.
alter table call
    alter params set storage external, alter continuation set storage external,
    alter report set storage external, alter outcome set storage external;

create unique index call_once_per_key on call (tenant_id, idempotency_key) where idempotency_key is not null;
create index call_by_instance on call (tenant_id, instance, id);
create index call_by_subject on call (tenant_id, subject, id) where subject is not null;
create index call_by_conversation on call (tenant_id, conversation, id) where conversation is not null;
create index call_by_node on call (node_id) where node_id is not null;
create index call_with_outcome on call (updated_at) where outcome is not null;
create index call_without_outcome on call (updated_at)
    where outcome is null and status not in ('working', 'input_required');

create table input_request (
    id           uuid primary key,
    call_id      uuid        not null references call on delete cascade,
    tenant_id    uuid        not null,
    instance     text        not null,
    subject      text,
    conversation text,
    round        integer     not null,
    asker        text        not null,
    audience     text        not null,
    created_at   timestamptz not null,
    expires_at   timestamptz not null,

    status       text        not null,
    needs_rerun  boolean     not null,
    note         text,
    -- When the sweeper next has work here: the reminder, then the deadline.
    due_at       timestamptz not null,
    resolved_at  timestamptz,

    -- Sealed. There is no column for the answer.
    questions    bytea,

    constraint request_status_is_known check (status in
        ('pending', 'accepted', 'declined', 'cancelled', 'expired', 'withdrawn')),
    constraint only_pending_request_has_questions check ((status = 'pending') = (questions is not null))
);

alter table input_request alter questions set storage external;

create unique index one_pending_request_per_call on input_request (call_id) where status = 'pending';
create index request_by_call on input_request (call_id);
create index request_by_status on input_request (tenant_id, instance, status, id);
create index pending_request_by_subject on input_request (tenant_id, instance, subject, id)
    where status = 'pending' and subject is not null;
create index pending_request_by_conversation on input_request (tenant_id, instance, conversation, id)
    where status = 'pending' and conversation is not null;
create index pending_request_by_due_time on input_request (due_at) where status = 'pending';
