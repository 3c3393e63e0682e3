-- A changed URL makes a new row, so that nothing granted to the old server passes to the new one.
create table endpoint (
    id                     uuid primary key,
    tenant_id              uuid        not null,
    instance               text        not null,
    name                   text        not null,
    sealed_url             bytea       not null,
    protocol_version       text, -- null: found by a probe
    tool_protocol_versions jsonb       not null,
    rerun                  text        not null check (rerun in ('CONFIRM', 'ALWAYS', 'NEVER')),
    enabled                text[]      not null,
    timeout_seconds        integer     not null check (timeout_seconds > 0),
    created_at             timestamptz not null,
    updated_at             timestamptz not null,
    unique (tenant_id, instance, name),
    foreign key (tenant_id, instance) references instance (tenant_id, name) on delete cascade
);

create table consent_rule (
    id          uuid primary key,
    endpoint_id uuid        not null references endpoint on delete cascade,
    tool        text        not null, -- or '*'
    effect      text        not null check (effect in ('ALLOW', 'ASK', 'DENY')),
    updated_at  timestamptz not null,
    unique (endpoint_id, tool)
);

create table credential (
    id            uuid primary key,
    endpoint_id   uuid        not null references endpoint on delete cascade,
    subject       text, -- null: shared
    sealed        bytea       not null,
    version       integer     not null,
    renewal_until timestamptz, -- until then, one node may be getting a new OAuth token
    created_at    timestamptz not null,
    updated_at    timestamptz not null,
    unique nulls not distinct (endpoint_id, subject)
);

create table remembered_approval (
    id           uuid primary key,
    endpoint_id  uuid        not null references endpoint on delete cascade,
    subject      text        not null,
    tool         text        not null,
    conversation text, -- null: every conversation
    definition   bytea       not null, -- a keyed hash of the definition that was approved
    actor        text        not null,
    created_at   timestamptz not null,
    unique nulls not distinct (endpoint_id, subject, tool, conversation)
);

-- An invitation to sign in, which a start page's URL names. The attempt is a browser that is at the authorization server.
create table invitation (
    id             uuid primary key,
    endpoint_id    uuid        not null references endpoint on delete cascade,
    subject        text, -- null: the shared credential
    sealed_terms   bytea       not null,
    expires_at     timestamptz not null,
    state_hash     bytea unique,
    sealed_attempt bytea,
    unique nulls not distinct (endpoint_id, subject),
    check ((state_hash is null) = (sealed_attempt is null))
);
create index invitation_expiry on invitation (expires_at);

-- A client that we registered ourselves, by dynamic registration.
create table oauth_client (
    id           uuid primary key,
    endpoint_id  uuid  not null references endpoint on delete cascade,
    registration bytea not null, -- a keyed hash of the issuer, the redirect URI and the scopes
    sealed       bytea not null,
    unique (endpoint_id, registration)
);
