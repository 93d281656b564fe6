pegbox_test(flags_test SOURCES flags_test.cc LINKS pegbox_flags pegbox_test_support)

pegbox_test(app_test
  SOURCES log_test.cc operating_test.cc server_test.cc start_test.cc tables_test.cc
  LINKS pegbox_health_stubs pegbox_proto pegbox_test_support)
target_compile_definitions(app_test PRIVATE
  PEGBOX_BASH_COMPLETION="${PROJECT_SOURCE_DIR}/client/cli/completions/pegbox.bash")
add_dependencies(app_test pegbox pegbox-server pegbox-table)
