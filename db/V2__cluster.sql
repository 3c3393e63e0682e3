-- A node is dead when its row is missing or its lease has run out. All times are the database's.
create table node (
    id          uuid primary key,
    host        text        not null,
    started_at  timestamptz not null default now(),
    seen_at     timestamptz not null default now(),
    lease_until timestamptz not null,
    draining    boolean     not null default false,
    listening   boolean     not null default false
);
