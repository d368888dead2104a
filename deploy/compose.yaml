# Taxoapp behind Caddy, on PostgreSQL and Redis. docs/deployment.md says how to start it.
name: taxoapp

x-taxoapp: &taxoapp
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped
  depends_on:
    database: {condition: service_healthy}
    redis: {condition: service_started}
  volumes: [home:/home/taxoapp]
  environment:
    DATABASE_URL: postgres://taxoapp:${DATABASE_PASSWORD:?choose a password}@database/taxoapp
    REDIS_URL: redis://redis
    TAXOAPP_URL: https://${DOMAIN:?give the site's host name}
    # Only the containers of this file can reach the web server.
    TAXOAPP_PROXY: "*"
    TAXOAPP_PROCESSES: "1"

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to web:8000
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
  web:
    <<: *taxoapp
    command: serve --host 0.0.0.0 --no-worker
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
  worker:
    <<: *taxoapp
    command: worker
    deploy: {replicas: 2}
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: taxoapp
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, taxoapp]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  home:
  database:
  certificates:
