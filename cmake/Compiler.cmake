# Language level, optimisation, warnings and sanitizers, for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(PEGBOX_SANITIZE)
  add_compile_options(-fsanitize=${PEGBOX_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PEGBOX_SANITIZE})
endif()

if(PEGBOX_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Turns on the project's warnings for a target whose sources are written by hand.
function(pegbox_warnings target)
  # Clang folds -Wsign-conversion into -Wconversion and GCC does not; both get GCC's meaning.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion
                                           $<$<BOOL:${PEGBOX_WERROR}>:-Werror>)
endfunction()

# pegbox_precompiled_headers(NAME headers...): a target that precompiles them, and the
# standard library. A source whose flags differ too much from this target's reads them as text.
set(CMAKE_PCH_WARN_INVALID OFF)
function(pegbox_precompiled_headers name)
  file(CONFIGURE OUTPUT ${name}.cc CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cc)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <chrono> <condition_variable> <functional> <map> <memory> <mutex>
    <optional> <random> <span> <sstream> <string> <thread> <unordered_map> <variant> <vector> ${ARGN})
endfunction()

# gRPC passes this flag on to its users, and a header must be precompiled with its reader's flags.
if(PEGBOX_PRECOMPILE)
  add_compile_options(-pthread)
endif()

# The release build of the product never uses them, so that it fails on a missing include.
set(PEGBOX_PRECOMPILE_PRODUCT OFF)
if(PEGBOX_PRECOMPILE AND PEGBOX_SANITIZE)
  set(PEGBOX_PRECOMPILE_PRODUCT ON)
  pegbox_precompiled_headers(pegbox_standard_headers)
endif()

# pegbox_library(NAME SOURCES files... [LINKS targets...])
function(pegbox_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINKS" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
  pegbox_warnings(${name})
  if(PEGBOX_PRECOMPILE_PRODUCT)
    target_precompile_headers(${name} REUSE_FROM pegbox_standard_headers)
  endif()
endfunction()
