pegbox_test(engine_test
  SOURCES memory_pool_test.cc proof_file_test.cc settings_test.cc table_files_test.cc tasks_test.cc
          work_queue_test.cc
  LINKS pegbox_engine pegbox_plain_boxes pegbox_plain_pegs pegbox_test_support)
set_source_files_properties(table_files_test.cc PROPERTIES COMPILE_DEFINITIONS ${books_definition})
