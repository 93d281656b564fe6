pegbox_test(formats_test
  SOURCES contest_files_test.cc peg_lists_test.cc play_transcript_test.cc position_list_test.cc
          saved_game_test.cc shape_file_test.cc
  LINKS pegbox_cli_support pegbox_test_support)
