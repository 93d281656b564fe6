pegbox_library(pegbox_boxes_formats
  SOURCES diagram.cc dot_pairs.cc game_record.cc hdu4753.cc ksquares.cc little_golem.cc
          openspiel.cc picture.cc position_list.cc saved_game.cc wilson.cc
  LINKS pegbox_boxes_rules pegbox_text)
