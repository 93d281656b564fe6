# One server on 127.0.0.1:50051.
#
#   docker compose up --wait          start it
#   docker compose run --rm client    run the sample client against it
name: pegbox

services:
  server:
    image: pegbox
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - 127.0.0.1:50051:50051
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    # Longer than the server's --grace.
    stop_grace_period: 15s

  client:
    image: pegbox
    pull_policy: never
    # `up --wait` would take a service that exits for a failure.
    profiles: [client]
    entrypoint: [pegbox-sample, server:50051]
    healthcheck:
      disable: true
    depends_on:
      server:
        condition: service_healthy
