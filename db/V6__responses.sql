-- The model server behind an instance's Responses door. Its URL and key are sealed together.
create table model_server (
    tenant_id uuid  not null,
    instance  text  not null,
    id        uuid  not null,
    sealed    bytea not null,
    primary key (tenant_id, instance),
    foreign key (tenant_id, instance) references instance on delete cascade
);

-- One turn of a conversation. It holds its own items only, so deleting it erases them everywhere.
create table response (
    id           uuid primary key,
    tenant_id    uuid        not null,
    instance     text        not null,
    subject      text,
    conversation text,
    previous_id  uuid,
    -- The conversation's first response. Turns that share it are kept for as long as the newest is.
    root_id      uuid        not null,
    created_at   timestamptz not null,

    -- Sealed: the input and output, and the rest of the response object.
    items        bytea       not null,
    envelope     bytea       not null,

    constraint first_response_is_its_own_root check ((previous_id is null) = (root_id = id))
);

alter table response alter items set storage external, alter envelope set storage external;

create index response_by_subject on response (tenant_id, subject);
create index response_by_root on response (root_id, created_at);
create index response_by_age on response (created_at);
