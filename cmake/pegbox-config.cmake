# Read by find_package(pegbox). Defines pegbox::proto: the messages and stubs, with gRPC.
include(CMakeFindDependencyMacro)
# A current Protobuf works only through its own CMake files, and Debian's brings none.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_dependency(Protobuf MODULE)
endif()
find_dependency(gRPC CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/pegbox-targets.cmake)
