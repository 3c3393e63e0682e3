# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]

tests:
  - name: a healthy service raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="holdpoint"}', values: 1x120}
      - {series: 'holdpoint_calls_total{outcome="completed"}', values: 0+90x120}
      - {series: 'holdpoint_calls_total{outcome="failed"}', values: 0+5x120}
      - {series: 'holdpoint_calls_total{outcome="expired"}', values: 0+5x120}
      - {series: 'holdpoint_calls_total{outcome="outcome_unknown"}', values: 3x120}
      - {series: holdpoint_held_memory_bytes, values: 50x120}
      - {series: holdpoint_held_memory_limit_bytes, values: 100x120}
      - {series: 'holdpoint_webhook_lag_seconds_bucket{le="60.0"}', values: 0+99x120}
      - {series: 'holdpoint_webhook_lag_seconds_bucket{le="600.0"}', values: 0+100x120}
      - {series: 'holdpoint_webhook_lag_seconds_bucket{le="+Inf"}', values: 0+100x120}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 2h, exp_samples: []}

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - {series: 'up{job="holdpoint"}', values: 0x120}
      - {series: 'hikaricp_connections_timeout_total{pool="holdpoint"}', values: 0+1x120}
      - {series: 'holdpoint_calls_total{outcome="failed"}', values: 0+30x120}
      - {series: 'holdpoint_calls_total{outcome="expired"}', values: 0+60x120}
      - {series: 'holdpoint_calls_total{outcome="outcome_unknown"}', values: 0+1x120}
      - {series: 'holdpoint_webhook_lag_seconds_bucket{le="60.0"}', values: 0+50x120}
      - {series: 'holdpoint_webhook_lag_seconds_bucket{le="600.0"}', values: 0+100x120}
      - {series: 'holdpoint_webhook_lag_seconds_bucket{le="+Inf"}', values: 0+100x120}
      - {series: holdpoint_held_memory_bytes, values: 90x120}
      - {series: holdpoint_held_memory_limit_bytes, values: 100x120}
      - {series: 'logback_events_total{job="holdpoint", level="error"}', values: 0+1x120}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 2h
        exp_samples: [{labels: "{}", value: 8}]
