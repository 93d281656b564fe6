# One server: gRPC on 127.0.0.1:50051, and the page at http://localhost:8080/. HTTP_PORT changes that.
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
      - 127.0.0.1:${HTTP_PORT:-8080}:${HTTP_PORT:-8080}
    environment:
      PEGBOX_HTTP_LISTEN: 0.0.0.0:${HTTP_PORT:-8080}
      # The server cannot see that its port is published on loopback alone. A list of names has it
      # refuse all others, as it would there. Other containers call it as "server".
      PEGBOX_HTTP_HOST: localhost,server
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
