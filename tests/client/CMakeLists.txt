pegbox_test(client_test
  SOURCES explaining_pictures_test.cc export_files_test.cc pictures_test.cc pipeline_test.cc
          targets_test.cc
  LINKS pegbox_cli_support pegbox_test_support)
