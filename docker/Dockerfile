# Build from the top of the checkout: docker build -f docker/Dockerfile -t pegbox .

FROM debian:bookworm-slim AS build
WORKDIR /src
# The packages come first, so that their layer outlives a change to the sources.
COPY scripts/common.sh scripts/packages.sh scripts/
RUN bash -ec 'source scripts/common.sh; need build package'
COPY . .
RUN ./run package

FROM debian:bookworm-slim
COPY --from=build /src/build/package/*.deb /tmp/
RUN apt-get update \
 && apt-get install -y --no-install-recommends /tmp/*.deb \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/*
# A number, so that Kubernetes can tell that it is not root.
USER 65534:65534
ENV PEGBOX_LISTEN=0.0.0.0:50051 PEGBOX_MAX_CONNECTION_AGE=5m
EXPOSE 50051 8080
HEALTHCHECK --interval=5s --timeout=3s --start-period=2m CMD ["pegbox", "health", "--timeout", "2s"]
ENTRYPOINT ["pegbox-server"]
