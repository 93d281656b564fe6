pegbox_test(client_test
  SOURCES contest_files_test.cc export_files_test.cc pictures_test.cc saved_game_test.cc
  LINKS pegbox_pictures pegbox_test_support)
