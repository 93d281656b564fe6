pegbox_test(program_test
  SOURCES server_test.cc start_test.cc
  LINKS pegbox_health_code pegbox_proto pegbox_test_support)
add_dependencies(program_test pegbox-server)
