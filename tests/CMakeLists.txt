find_package(GTest CONFIG REQUIRED)

# Every test that is not slow, and the tests with each label.
add_custom_target(pegbox-tests)
add_custom_target(pegbox-slow-tests)    # Run only by `./run check`.
add_custom_target(pegbox-kernel-tests)  # Of vector code, and so also run for Arm64.

# pegbox_test(NAME SOURCES files... LINKS targets... [LABELS labels...]): one GoogleTest program.
function(pegbox_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINKS;LABELS" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${ARG_LINKS} GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  pegbox_warnings(${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS "${ARG_LABELS}" TIMEOUT 900)
  foreach(label IN LISTS ARG_LABELS)
    add_dependencies(pegbox-${label}-tests ${name})
  endforeach()
  if(NOT "slow" IN_LIST ARG_LABELS)
    add_dependencies(pegbox-tests ${name})
  endif()
endfunction()

add_subdirectory(reference)
add_subdirectory(support)
add_subdirectory(base)
add_subdirectory(boxes)
add_subdirectory(pegs)
add_subdirectory(text)
add_subdirectory(engine)
add_subdirectory(fuzz)
if(PEGBOX_GRPC)
  add_subdirectory(rpc)
  add_subdirectory(program)
  add_subdirectory(load)
  add_subdirectory(bench)
endif()
