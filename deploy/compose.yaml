# Two workers on PostgreSQL and Redis, for a proxy on this machine. Settings go in deploy/.env.
name: yacht

services:
  yacht:
    build: ..
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    env_file: .env
    environment:
      DATABASE_URL: postgres://yacht:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/yacht
      REDIS_URL: redis://redis:6379/0
      YACHT_PUBLIC_URL: ${YACHT_PUBLIC_URL:?set it in deploy/.env}
      # The proxy's connections arrive from the gateway of the network below.
      YACHT_TRUSTED_PROXIES: 172.30.86.1
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    init: true
    stop_grace_period: 15s
    restart: unless-stopped

  postgres:
    image: postgres:15
    # By default its log would quote failed statements, with their seeds and chat.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: yacht
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, yacht]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # It holds nothing that must last.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.86.0/24, gateway: 172.30.86.1 }]

volumes:
  data:
  postgres:
