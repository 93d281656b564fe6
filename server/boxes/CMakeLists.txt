# Geometry and legal moves. The client links these too, to read files and draw.
pegbox_library(pegbox_boxes_rules SOURCES game.cc grid.cc position.cc LINKS pegbox_base)
