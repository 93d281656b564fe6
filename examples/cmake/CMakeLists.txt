# A project of your own that calls pegbox. It takes the stubs from an installed pegbox:
#
#   cmake -S examples/cmake -B build-client && cmake --build build-client
#
# or, with -DPEGBOX_GIT_URL=URL, builds them from a git repository.
cmake_minimum_required(VERSION 3.25)
project(pegbox_client LANGUAGES C CXX)

set(PEGBOX_GIT_URL "" CACHE STRING "A repository to build pegbox from")
set(PEGBOX_GIT_TAG main CACHE STRING "The branch, tag or commit to take from it")

if(PEGBOX_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(pegbox GIT_REPOSITORY ${PEGBOX_GIT_URL} GIT_TAG ${PEGBOX_GIT_TAG})
  FetchContent_MakeAvailable(pegbox)
else()
  find_package(pegbox 0.1 REQUIRED)
endif()

add_executable(client ../../client/sample/main.cc)
target_link_libraries(client PRIVATE pegbox::proto)
