cmake_minimum_required(VERSION 3.25)
project(pegbox VERSION 0.3.0 LANGUAGES C CXX
        DESCRIPTION "Exact answers for peg solitaire and Dots and Boxes over gRPC")

option(PEGBOX_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(PEGBOX_GRPC "Build the targets that link gRPC: the server and the client" ON)
option(PEGBOX_PAGE "Build the web page into the server" ${PROJECT_IS_TOP_LEVEL})
option(PEGBOX_WERROR "Treat compiler warnings as errors" OFF)
option(PEGBOX_UNITY "Compile several sources as one file, which halves the time" ON)
option(PEGBOX_FUZZ "Build the fuzz targets with libFuzzer; needs Clang" OFF)
set(PEGBOX_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)

find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

if(PEGBOX_GRPC)
  # Global, since a project that builds pegbox as a part of itself reaches them through the stubs.
  # A current Protobuf works only through its own CMake files, and Debian's brings none.
  find_package(Protobuf CONFIG QUIET GLOBAL)
  if(NOT Protobuf_FOUND)
    find_package(Protobuf MODULE REQUIRED GLOBAL)
  endif()
  find_package(absl CONFIG REQUIRED GLOBAL)
  find_package(gRPC CONFIG REQUIRED GLOBAL)
  add_subdirectory(proto)
endif()

add_subdirectory(server)
add_subdirectory(client)

if(PEGBOX_GRPC)
  include(cmake/Install.cmake)
endif()

if(PEGBOX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
