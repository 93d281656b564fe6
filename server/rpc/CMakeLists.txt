# From a request's bytes to its reply's: Protobuf, but no gRPC.
pegbox_library(pegbox_methods
  SOURCES boxes_messages.cc methods.cc pegs_messages.cc wire.cc
  LINKS pegbox_engine pegbox_proto_code)
target_compile_definitions(pegbox_methods PRIVATE PEGBOX_VERSION="${PROJECT_VERSION}")

# The program that links this also links gRPC and Protobuf, shared or static as it chooses.
pegbox_library(pegbox_rpc SOURCES local.cc server.cc service.cc status.cc LINKS pegbox_methods)
