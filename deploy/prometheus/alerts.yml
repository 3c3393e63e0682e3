groups:
  - name: holdpoint
    rules:
      - alert: HoldpointNodeDown
        expr: up{job="holdpoint"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer. Other nodes take its paused calls."

      - alert: HoldpointDatabaseUnavailable
        expr: sum(increase(hikaricp_connections_timeout_total{pool="holdpoint"}[5m])) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Requests get 503 because PostgreSQL is down or every connection is busy.

      - alert: HoldpointOutcomesUnknown
        expr: sum(increase(holdpoint_calls_total{outcome="outcome_unknown"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Tools may have run with no result. Tenants find the calls with GET /calls?status=outcome_unknown.

      - alert: HoldpointCallsFailing
        expr: >
          sum(rate(holdpoint_calls_total{outcome="failed"}[10m])) / sum(rate(holdpoint_calls_total[10m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over a fifth of calls fail. A remote server is probably down.

      - alert: HoldpointQuestionsUnanswered
        expr: >
          sum(rate(holdpoint_calls_total{outcome="expired"}[1h])) / sum(rate(holdpoint_calls_total[1h])) > 0.5
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Most calls expire unanswered. Check that people are shown their inbox.

      - alert: HoldpointWebhooksLate
        expr: histogram_quantile(0.95, sum by (le) (rate(holdpoint_webhook_lag_seconds_bucket[10m]))) > 60
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One webhook delivery in twenty is over a minute late.

      - alert: HoldpointNodeFull
        expr: holdpoint_held_memory_bytes / holdpoint_held_memory_limit_bytes > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is close to refusing calls, waits and streams. Give it more heap, or add nodes."

      - alert: HoldpointInternalErrors
        expr: sum(increase(logback_events_total{job="holdpoint", level="error"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A node has logged an error. Read its log.
