pegbox_library(pegbox_pegs_formats
  SOURCES board_list.cc jump_list.cc shape_file.cc symbols.cc weights_text.cc
  LINKS pegbox_pegs_rules pegbox_text)
