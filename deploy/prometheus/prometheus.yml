global:
  scrape_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: holdpoint
    metrics_path: /actuator/prometheus
    authorization:
      credentials_file: /run/prometheus/metrics-key
    static_configs:
      - targets: [node1:8081, node2:8081]
