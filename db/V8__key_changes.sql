-- Until then somebody may be taking a right away, so nodes read the tenant's API keys anew for each request.
alter table tenant add column keys_unsettled_until timestamptz;
