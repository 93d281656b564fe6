find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

# Every test that is not slow, and the tests with each label.
add_custom_target(pegbox-tests)
add_custom_target(pegbox-slow-tests)      # Run only by `./run check`.
add_custom_target(pegbox-kernel-tests)    # Of vector code, and so also run for Arm64.
add_custom_target(pegbox-programs-tests)  # Of the real server and command.

# The plain solvers and the other baselines of the benchmarks get the same flags as pegbox's solvers.
add_compile_options($<$<CONFIG:Release>:-O3>)

# A test's own code takes longer to optimise than to run. The code that it calls is not affected.
set(test_optimisation $<IF:$<CONFIG:Debug>,-Og,-O1>)

# pegbox_test(NAME SOURCES files... LINKS targets... [LABELS labels...]): one GoogleTest program.
function(pegbox_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINKS;LABELS" ${ARGN})
  list(APPEND ARG_LABELS ${labels_of_folder})
  add_executable(${name} ${ARG_SOURCES})
  target_compile_options(${name} PRIVATE ${test_optimisation})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${ARG_LINKS} GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  pegbox_compile_options(${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS "${ARG_LABELS}" TIMEOUT 900)
  foreach(label IN LISTS ARG_LABELS)
    add_dependencies(pegbox-${label}-tests ${name})
  endforeach()
  if(NOT "slow" IN_LIST ARG_LABELS)
    add_dependencies(pegbox-tests ${name})
  endif()
endfunction()

# A list of sanitizers has commas, which a generator expression would split it at.
string(COMPARE NOTEQUAL "${PEGBOX_SANITIZE}" "" is_sanitized)
set(books_definition PEGBOX_BOOKS="${PROJECT_SOURCE_DIR}/server/games/boxes/table/books")

add_subdirectory(reference)
add_subdirectory(support)
add_subdirectory(base)
add_subdirectory(boxes)
add_subdirectory(pegs)
add_subdirectory(engine)
add_subdirectory(client)

# The code that these test starts no thread, so ThreadSanitizer has nothing to find in it.
if(NOT PEGBOX_SANITIZE STREQUAL "thread")
  add_subdirectory(text)
  add_subdirectory(formats)
  add_subdirectory(fuzz)
  add_test(NAME layers_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/layers_test.sh)
endif()

if(PEGBOX_GRPC)
  add_subdirectory(grpc)
  add_subdirectory(http)
  add_subdirectory(load)
  add_subdirectory(bench)

  set(labels_of_folder programs)
  add_subdirectory(app)
  add_subdirectory(cli)
  add_subdirectory(network)
endif()
