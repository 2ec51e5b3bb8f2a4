# Two replicas behind Caddy, on PostgreSQL and Redis. See docs/operations.md.
name: salesclerk

x-clerk: &clerk
  build: .
  volumes: [shop:/shop]
  env_file: .env
  environment:
    SALESCLERK_DATABASE_URL: postgresql://salesclerk:${POSTGRES_PASSWORD:?Put one in .env}@postgres/salesclerk
    SALESCLERK_REDIS_URL: redis://redis
    SALESCLERK_PROXIES: "1"

services:
  init:
    <<: *clerk
    command: [sh, -c, "test -f shop.yml || salesclerk init ."]

  clerk:
    <<: *clerk
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    deploy: {replicas: 2}
    depends_on:
      init: {condition: service_completed_successfully}
      postgres: {condition: service_healthy}
      redis: {condition: service_started}

  postgres:
    image: postgres:15
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: salesclerk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      # By TCP, which stays shut until the database has been made.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, salesclerk]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["127.0.0.1:5005:5005"]
    volumes: [caddy:/data]
    configs: [{source: caddyfile, target: /etc/caddy/Caddyfile}]

configs:
  caddyfile:
    content: |
      :5005 {
        reverse_proxy {
          dynamic a clerk 5005 {
            refresh 5s
          }
          lb_try_duration 10s
        }
      }

volumes:
  shop:
  postgres:
  caddy:
