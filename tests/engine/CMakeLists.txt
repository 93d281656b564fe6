pegbox_test(engine_test
  SOURCES memory_pool_test.cc settings_test.cc tasks_test.cc work_queue_test.cc
  LINKS pegbox_engine pegbox_plain_boxes pegbox_plain_pegs pegbox_test_support)
