add_executable(pegbox-bench bench.cc boxes_match.cc boxes_search.cc boxes_table.cc)
target_link_libraries(pegbox-bench PRIVATE pegbox_engine pegbox_known_boxes pegbox_test_support)
set_target_properties(pegbox-bench PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
pegbox_warnings(pegbox-bench)
