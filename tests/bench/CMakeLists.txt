add_executable(pegbox-bench bench.cc boxes_match.cc boxes_search.cc boxes_table.cc pegs_table.cc
                            pegs_two_cores.cc)
target_link_libraries(pegbox-bench PRIVATE pegbox_engine pegbox_known_boxes pegbox_plain_pegs
                                           pegbox_test_support)
set_target_properties(pegbox-bench PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
pegbox_warnings(pegbox-bench)

target_sources(pegbox-bench PRIVATE calls.cc overload.cc)
target_link_libraries(pegbox-bench PRIVATE pegbox_load)
add_dependencies(pegbox-bench pegbox-server pegbox-idle-server)
set_source_files_properties(calls.cc PROPERTIES
                            COMPILE_DEFINITIONS PEGBOX_IDLE_SERVER="$<TARGET_FILE:pegbox-idle-server>")

add_executable(plain-contest plain_contest.cc)
target_link_libraries(plain-contest PRIVATE pegbox_plain_contests)
set_target_properties(plain-contest PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
pegbox_warnings(plain-contest)
target_sources(pegbox-bench PRIVATE contest.cc)
target_link_libraries(pegbox-bench PRIVATE pegbox_plain_contests)
set_source_files_properties(contest.cc PROPERTIES
                            COMPILE_DEFINITIONS PEGBOX_PLAIN_CONTEST="$<TARGET_FILE:plain-contest>")
add_dependencies(pegbox-bench pegbox plain-contest)
