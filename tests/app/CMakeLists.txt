pegbox_test(flags_test SOURCES flags_test.cc LINKS pegbox_flags pegbox_test_support)

pegbox_test(app_test
  SOURCES log_test.cc server_test.cc start_test.cc tables_test.cc
  LINKS pegbox_health_code pegbox_proto pegbox_test_support)
add_dependencies(app_test pegbox pegbox-server pegbox-table)
