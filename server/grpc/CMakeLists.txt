find_package(ZLIB REQUIRED)

# The program that links this also links gRPC and Protobuf, shared or static as it chooses.
pegbox_library(pegbox_grpc
  SOURCES event_loop.cc health_service.cc inflate.cc listener.cc local.cc reply_batch.cc
          server.cc solver_service.cc upload_limiter.cc
  LINKS pegbox_api pegbox_health_code ZLIB::ZLIB)
