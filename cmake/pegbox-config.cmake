# Read by find_package(pegbox). Defines pegbox::proto: the messages and stubs, with gRPC.
include(CMakeFindDependencyMacro)
find_dependency(Protobuf)
find_dependency(gRPC CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/pegbox-targets.cmake)
