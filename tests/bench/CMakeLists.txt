add_executable(plain-contest plain_contest.cc)
target_link_libraries(plain-contest PRIVATE pegbox_plain_contests)

add_executable(pegbox-bench bench.cc boxes_calls.cc
                            boxes_bot.cc boxes_deep.cc boxes_estimates.cc boxes_search.cc boxes_table.cc calls.cc contest.cc export.cc
                            overload.cc pegs_puzzles.cc pegs_table.cc two_cores.cc)
target_link_libraries(pegbox-bench PRIVATE pegbox_engine pegbox_known_boxes pegbox_load
                      pegbox_plain_contests pegbox_plain_pegs pegbox_test_client)
add_dependencies(pegbox-bench pegbox pegbox-idle-server pegbox-server plain-contest)
set_source_files_properties(calls.cc PROPERTIES
                            COMPILE_DEFINITIONS PEGBOX_IDLE_SERVER="$<TARGET_FILE:pegbox-idle-server>")
set_source_files_properties(contest.cc PROPERTIES
                            COMPILE_DEFINITIONS PEGBOX_PLAIN_CONTEST="$<TARGET_FILE:plain-contest>")

foreach(program pegbox-bench plain-contest)
  pegbox_compile_options(${program})
  set_target_properties(${program} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()
