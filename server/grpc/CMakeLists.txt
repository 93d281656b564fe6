# The program that links this also links gRPC and Protobuf, shared or static as it chooses.
pegbox_library(pegbox_grpc
  SOURCES connections.cc credentials.cc event_loop.cc health_service.cc local.cc reply_batch.cc
          server.cc solver_service.cc upload_limiter.cc
  LINKS pegbox_api pegbox_health_code pegbox_listener)
set_source_files_properties(credentials.cc PROPERTIES COMPILE_DEFINITIONS
  PEGBOX_GRPC_CREDENTIALS_HOLD_CORE=$<VERSION_GREATER_EQUAL:${gRPC_VERSION},1.64>)
