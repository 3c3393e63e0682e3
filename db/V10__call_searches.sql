-- These two are built only if they are missing, so that an operator can build them beforehand, concurrently.

-- Finds the calls of a rare status, endpoint or tool. For a common one, call_by_instance soon fills a page. With no id in
-- its key, equal entries are stored once, at some seven bytes a call. Working calls are few, and in call_by_node.
create index if not exists call_by_kind on call (tenant_id, instance, status, endpoint, tool) where status <> 'working';
create index if not exists call_by_reference on call (tenant_id, reference) where reference is not null;
