pegbox_test(formats_test
  SOURCES contest_files_test.cc saved_game_test.cc
  LINKS pegbox_boxes_formats pegbox_pegs_formats pegbox_test_support)
