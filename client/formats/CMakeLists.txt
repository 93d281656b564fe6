# Every file that the command reads or writes. Knows no gRPC and no protobuf.
pegbox_library(pegbox_formats
  SOURCES diagram.cc dot_pairs.cc game_record.cc hdu4753.cc judge.cc ksquares.cc labels.cc
          little_golem.cc openspiel.cc partial_file.cc picture.cc position_list.cc saved_game.cc
          scanner.cc shape_file.cc sternhalma.cc wilson.cc
  LINKS pegbox_boxes_rules pegbox_pegs_rules pegbox_text)
target_include_directories(pegbox_formats PUBLIC ${PROJECT_SOURCE_DIR}/client)
