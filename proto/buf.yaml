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
  # WatchPosition is AnalyzePosition as a stream, and shares its messages.
  ignore_only:
    RPC_REQUEST_RESPONSE_UNIQUE: [pegbox/v1/solver_service.proto]
    RPC_REQUEST_STANDARD_NAME: [pegbox/v1/solver_service.proto]
    RPC_RESPONSE_STANDARD_NAME: [pegbox/v1/solver_service.proto]
breaking:
  use:
    - FILE
