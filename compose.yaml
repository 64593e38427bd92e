# Two replicas on one PostgreSQL, behind nginx. docs/guide/team.md explains it.
# Set POSTGRES_PASSWORD and PAGEPRINT_API_KEY, in the environment or in .env, and run: docker compose up --build
# It needs Compose 2.23.1 or later, for the `content` of a config.
services:
  postgres:
    image: postgres:17
    command: -c shared_buffers=2GB -c max_wal_size=8GB -c checkpoint_timeout=15min
    environment:
      POSTGRES_USER: pageprint
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long random text}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image opens only once it has made the database.
      test: pg_isready --host 127.0.0.1 --username pageprint
      interval: 2s
      retries: 60
    restart: unless-stopped

  pageprint:
    build: .
    deploy:
      replicas: 2
    environment:
      PAGEPRINT_DB: postgres://pageprint@postgres/pageprint
      PGPASSWORD: ${POSTGRES_PASSWORD}
      PAGEPRINT_API_KEY: ${PAGEPRINT_API_KEY:?set it to a long random text}
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  balancer:
    image: nginx:stable-alpine
    ports:
      - 127.0.0.1:8080:8080
    configs:
      - source: balancer
        target: /etc/nginx/conf.d/default.conf
    depends_on:
      - pageprint
    restart: unless-stopped

configs:
  balancer:
    content: |
      server {
        listen 8080;
        access_log off;
        # pageprint has its own limits, and reads a batch as it comes.
        client_max_body_size 0;
        large_client_header_buffers 4 256k;
        location / {
          # With a variable, nginx asks Docker again for the replicas' addresses.
          resolver 127.0.0.11 valid=5s;
          set $$replicas http://pageprint:8080;
          proxy_pass $$replicas;
          proxy_set_header Host $$http_host;
          # On a connection that is to close, a refusal before the body's end would become a 502.
          proxy_set_header Connection "";
          proxy_http_version 1.1;
          proxy_buffer_size 256k;
          proxy_buffers 4 256k;
          proxy_request_buffering off;
          proxy_connect_timeout 2s;
          proxy_read_timeout 10m;
        }
      }

volumes:
  postgres:
