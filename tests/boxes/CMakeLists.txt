pegbox_library(pegbox_known_boxes SOURCES known_positions.cc LINKS pegbox_boxes pegbox_plain_boxes)
target_compile_definitions(pegbox_known_boxes PRIVATE
                           PEGBOX_KNOWN_POSITIONS="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_definitions(pegbox_known_boxes INTERFACE PEGBOX_SOURCE="${PROJECT_SOURCE_DIR}")

pegbox_test(boxes_table_test SOURCES table_test.cc LINKS pegbox_known_boxes LABELS kernel)
pegbox_test(boxes_test SOURCES analyze_test.cc calls_test.cc large_endgames_test.cc
            node_count_test.cc rules_test.cc search_test.cc
            LINKS pegbox_known_boxes rapidcheck)
if(NOT PEGBOX_SANITIZE STREQUAL "thread")  # These start no thread.
  pegbox_test(boxes_network_test SOURCES network_test.cc LINKS pegbox_known_boxes LABELS kernel)
  pegbox_test(boxes_estimates_test SOURCES deep_analysis_test.cc estimates_test.cc
              LINKS pegbox_known_boxes)
  target_compile_definitions(boxes_estimates_test PRIVATE $<$<BOOL:${is_sanitized}>:PEGBOX_SANITIZED>)
  pegbox_test(boxes_explanations_test SOURCES parts_test.cc reason_test.cc LINKS pegbox_known_boxes)
endif()
pegbox_test(boxes_exhaustive_test SOURCES exhaustive_test.cc LINKS pegbox_known_boxes LABELS slow)
pegbox_test(boxes_table_file_test SOURCES table_file_test.cc
            LINKS pegbox_known_boxes pegbox_test_support)
target_compile_definitions(boxes_table_file_test PRIVATE
                           PEGBOX_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}/data")
if(PEGBOX_SANITIZE)
  target_compile_definitions(boxes_table_file_test PRIVATE PEGBOX_SANITIZED)
  target_compile_definitions(boxes_table_test PRIVATE PEGBOX_SANITIZED)
else()
  pegbox_test(boxes_known_values_test SOURCES known_values_test.cc LINKS pegbox_known_boxes)
  pegbox_test(boxes_books_test SOURCES books_test.cc LINKS pegbox_known_boxes)
  pegbox_test(boxes_books_slow_test SOURCES books_slow_test.cc LINKS pegbox_engine pegbox_known_boxes
              LABELS slow)
  foreach(test boxes_books_test boxes_books_slow_test)
    target_compile_definitions(${test} PRIVATE ${books_definition})
  endforeach()
endif()
