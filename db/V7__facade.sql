-- What one node of the MCP door leaves for another: a session's log level and subscriptions, what to ask a client
-- next, and what servers said unprompted. No note holds a form's answer.
create table door_note (
    tenant_id  uuid        not null,
    instance   text        not null,
    topic      uuid        not null,
    -- A keyed hash.
    name       bytea       not null,
    subject    text,
    -- Orders a topic's notes.
    id         uuid        not null,
    expires_at timestamptz not null,
    -- Sealed.
    note       bytea       not null,

    primary key (tenant_id, instance, topic, name),
    foreign key (tenant_id, instance) references instance on delete cascade
);

create index door_note_by_expiry on door_note (expires_at);
