# Positions and solutions, for a terminal and as SVG. Knows no gRPC and no protobuf.
pegbox_library(pegbox_pictures
  SOURCES boxes_svg.cc boxes_text.cc canvas.cc pegs_svg.cc pegs_text.cc steps.cc svg.cc
  LINKS pegbox_boxes_formats pegbox_pegs_formats)
