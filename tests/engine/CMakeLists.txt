pegbox_test(engine_test
  SOURCES lane_test.cc settings_test.cc store_test.cc tasks_test.cc
  LINKS pegbox_engine pegbox_plain_boxes pegbox_plain_pegs pegbox_test_support)
