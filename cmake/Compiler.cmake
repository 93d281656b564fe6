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

# -O3 takes much longer to compile than -O2, and only the innermost loops gain by it. Their
# targets ask for it through pegbox_optimise().
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(PEGBOX_SANITIZE)
  add_compile_options(-fsanitize=${PEGBOX_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PEGBOX_SANITIZE})
endif()

if(PEGBOX_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Sets up a target whose sources are written by hand: the project's warnings, and a unity build.
#
# Most of a source's compile time goes to system headers. So a target's sources are compiled as
# one file, or for a game one file for each folder. No two sources in such a file may give a private
# helper the same name.
function(pegbox_compile_options target)
  # Clang folds -Wsign-conversion into -Wconversion and GCC does not; both get GCC's meaning.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion
                                           $<$<BOOL:${PEGBOX_WERROR}>:-Werror>)
  # GCC takes the sources of a unity file for headers, and would warn of their private types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PEGBOX_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    # Highway compiles a kernel's source once for each instruction set, so that stays by itself.
    file(STRINGS ${path} is_kernel REGEX "vector_dispatch.h")
    if(NOT is_kernel)
      string(REGEX MATCH "/server/games/[^/]+/([^/]+)/" game_folder ${path})
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${CMAKE_MATCH_1}_sources)
    endif()
  endforeach()
endfunction()

# pegbox_optimise(FLAG targets...): another optimisation level for a release build of these targets.
# -O1 and -Os compile sooner than -O2, and suit code that no hot loop runs.
function(pegbox_optimise flag)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${flag}>)
  endforeach()
endfunction()

# pegbox_library(NAME SOURCES files... [LINKS targets...])
function(pegbox_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINKS" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
  pegbox_compile_options(${name})
endfunction()
