# The program that links this also links gRPC and Protobuf, shared or static as it chooses.
pegbox_library(pegbox_grpc SOURCES local.cc server.cc service.cc LINKS pegbox_api)
