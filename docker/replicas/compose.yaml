# Replicas behind HAProxy on 127.0.0.1:50051 and http://localhost:8080/, which HTTP_PORT changes, and
# Prometheus on 127.0.0.1:9090.
#
#   REPLICAS=3 docker compose up --wait
name: pegbox-replicas

services:
  server:
    extends:
      file: ../compose.yaml
      service: server
    ports: !reset []
    environment:
      PEGBOX_HTTP_LISTEN: 0.0.0.0:8080
      PEGBOX_METRICS_LISTEN: 0.0.0.0:9464
      # A year means never. HAProxy finds new replicas by itself, and so need not reconnect.
      PEGBOX_MAX_CONNECTION_AGE: 8760h
    deploy:
      replicas: ${REPLICAS:-3}

  haproxy:
    image: pegbox-haproxy
    build:
      context: .
      target: haproxy
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:${HTTP_PORT:-8080}:8080
    volumes:
      - ./haproxy.cfg:/etc/haproxy/haproxy.cfg:ro
    restart: unless-stopped
    depends_on:
      server:
        condition: service_healthy

  prometheus:
    image: pegbox-prometheus
    build:
      context: .
      target: prometheus
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./alerts.yml:/etc/prometheus/alerts.yml:ro
      - metrics:/var/lib/prometheus
    restart: unless-stopped

volumes:
  metrics:
