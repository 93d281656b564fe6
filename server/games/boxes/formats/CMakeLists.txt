pegbox_library(pegbox_boxes_formats
  SOURCES ccgc.cc dbl.cc diagram.cc dot_pairs.cc game_record.cc hdu4753.cc little_golem.cc
          openspiel.cc openspiel_names.cc openspiel_picture.cc openspiel_serialized.cc picture.cc
          play_transcript.cc position_list.cc saved_game.cc wilson.cc
  LINKS pegbox_boxes_rules pegbox_text)
