# PostgreSQL, two nodes behind a round-robin proxy on http://localhost:8080, and Prometheus on http://localhost:9090.
# The secrets are made on the first start. To see the operator key:
#   docker compose exec node1 cat /run/node/settings/holdpoint.operator-key
name: holdpoint

x-node: &node
  image: holdpoint:local
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  mem_limit: 1g
  stop_grace_period: 60s
  environment:
    SPRING_CONFIG_IMPORT: configtree:/run/node/settings/
    SPRING_DATASOURCE_URL: jdbc:postgresql://postgres:5432/holdpoint
    SPRING_DATASOURCE_USERNAME: holdpoint
    HOLDPOINT_KEYSET_FILE: /run/node/master.keyset
    HOLDPOINT_PUBLIC_URL: ${HOLDPOINT_PUBLIC_URL:-http://localhost:8080}
    HOLDPOINT_EGRESS_ALLOW: ${HOLDPOINT_EGRESS_ALLOW:-}
    LOGGING_STRUCTURED_FORMAT_CONSOLE: ecs
  volumes:
    - node-secrets:/run/node:ro
  depends_on:
    postgres:
      condition: service_healthy

services:
  secrets:
    image: holdpoint:local
    pull_policy: build
    build:
      context: .
      dockerfile: deploy/Dockerfile
    user: "0"
    network_mode: none
    entrypoint: [sh, /make-secrets.sh, /secrets]
    volumes:
      - ./deploy/compose/make-secrets.sh:/make-secrets.sh:ro
      - node-secrets:/secrets/node
      - postgres-secrets:/secrets/postgres
      - prometheus-secrets:/secrets/prometheus

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: holdpoint
      POSTGRES_PASSWORD_FILE: /run/postgres/password
    volumes:
      - postgres:/var/lib/postgresql
      - postgres-secrets:/run/postgres:ro
    healthcheck:
      # Over TCP, since the server that sets up a new database listens on its socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=holdpoint]
      interval: 2s
      retries: 30
    depends_on:
      secrets:
        condition: service_completed_successfully

  node1:
    <<: *node
    ports: ["127.0.0.1:8081:8081"]

  node2:
    <<: *node
    ports: ["127.0.0.1:8082:8081"]

  proxy:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    volumes:
      - ./deploy/compose/nginx.conf:/etc/nginx/nginx.conf:ro
    depends_on: [node1, node2]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus-secrets:/run/prometheus:ro
    depends_on: [node1, node2]

volumes:
  postgres:
  node-secrets:
  postgres-secrets:
  prometheus-secrets:
