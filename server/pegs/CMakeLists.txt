# Shapes, weights and legal moves. The client links these too, to read files and draw.
pegbox_library(pegbox_pegs_rules
  SOURCES board_text.cc drawing.cc game.cc named_shapes.cc shape.cc weights.cc weights_text.cc
  LINKS pegbox_base)
