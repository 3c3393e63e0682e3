-- A limit that is null takes the default from the settings.
create table tenant (
    id                  uuid primary key,
    name                text not null,
    suspended           boolean not null default false,
    calls_in_flight     integer check (calls_in_flight > 0),
    held_streams        integer check (held_streams > 0),
    pending_requests    integer check (pending_requests > 0),
    requests_per_second integer check (requests_per_second > 0),
    created_at          timestamptz not null
);

-- One known value under the master keyset, by which a node tells that it has the right one.
create table master_proof (
    only_row      boolean primary key default true check (only_row),
    master_key_id bigint not null,
    proof         bytea not null
);

-- Both keysets are wrapped by the master key. Without this row nothing that the tenant sealed can be read.
create table tenant_keyset (
    tenant_id          uuid primary key references tenant on delete cascade,
    master_key_id      bigint not null,
    data_keyset        bytea not null,
    fingerprint_keyset bytea not null
);

create table instance (
    tenant_id       uuid not null references tenant on delete cascade,
    name            text not null,
    title           text,
    allowed_origins text[] not null,
    created_at      timestamptz not null,
    primary key (tenant_id, name)
);

-- A key without a hash cannot be presented. It stands for the tenant's identity provider.
create table api_key (
    id         uuid primary key,
    tenant_id  uuid not null references tenant on delete cascade,
    hash       bytea unique,
    name       text not null,
    scopes     text[] not null check (cardinality(scopes) > 0 and scopes <@ '{call,answer,manage}'),
    instance   text,
    subject    text,
    created_at timestamptz not null,
    foreign key (tenant_id, instance) references instance on delete cascade
);
create index api_key_by_tenant on api_key (tenant_id, id);
create unique index api_key_stand_in on api_key (tenant_id) where hash is null;

-- Browser tokens, console sessions and one-time links. Each dies with the key that it came from.
create table token (
    id           uuid primary key,
    hash         bytea not null unique,
    kind         text not null check (kind in ('BROWSER', 'SESSION', 'LINK')),
    tenant_id    uuid not null,
    key_id       uuid not null references api_key on delete cascade,
    actor        text not null,
    scopes       text[] not null,
    instance     text,
    subject      text,
    conversation text,
    expires_at   timestamptz not null,
    foreign key (tenant_id, instance) references instance on delete cascade,
    check (kind <> 'BROWSER' or (instance is not null and subject is not null))
);
create index token_by_key on token (key_id);
create index token_by_subject on token (tenant_id, subject);
create index token_by_expiry on token (expires_at);

create table identity_provider (
    tenant_id uuid primary key references tenant on delete cascade,
    key_id    uuid not null unique references api_key on delete cascade,
    sealed    bytea not null
);
