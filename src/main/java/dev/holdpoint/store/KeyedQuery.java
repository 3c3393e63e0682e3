package dev.holdpoint.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;

/**
 * A query for one key, which it names {@code k}. Concurrent callers share a statement that runs it once for each
 * distinct key. Nothing is cached.
 */
public final class KeyedQuery<K, V> {

    private record Numbered<K>(int n, K key) {}

    private final Batcher<K, List<V>> batcher = new Batcher<>(this::select);
    private final Map<Rows.Shape, KeyedStatement> statements = new ConcurrentHashMap<>();
    private final JdbcTemplate jdbc;
    private final Columns<Numbered<K>> columns;
    private final String query;
    private final RowMapper<V> mapper;

    public KeyedQuery(JdbcTemplate jdbc, Columns<K> key, String query, RowMapper<V> mapper) {
        this.jdbc = jdbc;
        this.columns = key.<Numbered<K>>from(Numbered::key).integer("n", Numbered::n);
        this.query = query;
        this.mapper = mapper;
    }

    /** The rows in the query's own order. Callers with equal keys may get the same objects. */
    public List<V> list(K key) {
        return batcher.run(key);
    }

    public Optional<V> find(K key) {
        return list(key).stream().findFirst();
    }

    /** For a large row, which must hold nobody else up. */
    public Optional<V> findAlone(K key) {
        return select(List.of(key)).getFirst().stream().findFirst();
    }

    private List<List<V>> select(List<K> keys) {
        var found = HashMap.<K, List<V>>newHashMap(keys.size());
        var distinct = new ArrayList<Numbered<K>>();
        var answers = new ArrayList<List<V>>(keys.size());
        for (K key : keys) {
            answers.add(found.computeIfAbsent(key, _ -> {
                distinct.add(new Numbered<>(answers.size(), key));
                return new ArrayList<>(1);
            }));
        }
        Rows<?> rows = columns.of(distinct);
        statements.computeIfAbsent(rows.shape(), _ -> statement(rows)).run(List.of(rows), row -> {
            List<V> answer = answers.get(row.getInt("n"));
            answer.add(mapper.mapRow(row, answer.size()));
        });
        return answers;
    }

    /** The offset keeps the planner from merging the query into a join, so each key's rows come together and in order. */
    private KeyedStatement statement(Rows<?> keys) {
        return new KeyedStatement(jdbc,
                "select found.*, k.n from (%s) k, lateral (select * from (%s) one offset 0) found"
                        .formatted(keys.select(), query));
    }
}
