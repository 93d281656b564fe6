pegbox_library(pegbox_boxes_formats
  SOURCES ccgc.cc dbl.cc diagram.cc dot_pairs.cc game_record.cc little_golem.cc picture.cc
          play_transcript.cc position_list.cc saved_game.cc wilson.cc openspiel/names.cc
          openspiel/openspiel.cc openspiel/picture.cc openspiel/serialized.cc
  LINKS pegbox_boxes_rules pegbox_text)
