# Firehouse and Postgres, for a reverse proxy on the same machine. See docs/hosting.md.
services:
  firehouse:
    build: .
    command: firehouse serve --host 0.0.0.0 --workers 2
    environment:
      DATABASE_URL: postgres://firehouse:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/firehouse
      FIREHOUSE_URL: ${FIREHOUSE_URL:-}
      FIREHOUSE_SECRET_KEY: ${FIREHOUSE_SECRET_KEY:-}
      # The proxy arrives through Docker's gateway, which is somewhere in these ranges.
      FIREHOUSE_PROXIES: 172.16.0.0/12,192.168.0.0/16
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: firehouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username firehouse
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  postgres:
