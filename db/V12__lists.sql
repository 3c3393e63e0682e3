-- These are built only if they are missing, so that an operator can build them beforehand, concurrently.

-- Lists are in order of id. Without these, a page may pass over the rows of every other endpoint or instance.
create index if not exists credential_by_endpoint on credential (endpoint_id, id);
create index if not exists approval_by_endpoint on remembered_approval (endpoint_id, id);
create index if not exists token_by_instance on token (tenant_id, instance, id);

-- Finds the sessions and links of a person who is erased.
create index if not exists token_by_actor on token (tenant_id, actor) where kind <> 'BROWSER';
