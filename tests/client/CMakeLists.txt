pegbox_test(client_test
  SOURCES export_files_test.cc pictures_test.cc
  LINKS pegbox_export_files pegbox_pictures pegbox_test_support)
