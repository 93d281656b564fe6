version: v2
modules:
  - path: .
    # gRPC's own health service, which is no part of pegbox's contract.
    excludes:
      - grpc
lint:
  use:
    - STANDARD
    - COMMENTS
breaking:
  use:
    - FILE
