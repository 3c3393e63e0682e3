-- The indexes of open work fill with dead entries until their table is vacuumed. By default that waits for a fifth of the
-- table to be dead, so they would grow with the history that the table keeps.
alter table call set (
    autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 50000, vacuum_index_cleanup = on);
alter table input_request set (
    autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 20000, vacuum_index_cleanup = on);
-- Each purge begins by walking the dead entries at the start of the primary key.
alter table event set (
    autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 100000, vacuum_index_cleanup = on);
