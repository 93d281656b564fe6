pegbox_library(pegbox_pegs_formats
  SOURCES shape_file.cc sternhalma.cc weights_text.cc
  LINKS pegbox_pegs_rules pegbox_text)
