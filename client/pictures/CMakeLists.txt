# Positions and solutions, for a terminal and as SVG. Knows no gRPC and no protobuf.
pegbox_library(pegbox_pictures
  SOURCES analysis_svg.cc boxes_svg.cc boxes_text.cc boxes_words.cc canvas.cc grid_painter.cc
          lead_chart.cc pegs_svg.cc pegs_text.cc review_svg.cc steps.cc svg.cc
  LINKS pegbox_boxes_formats pegbox_pegs_formats)
pegbox_optimise(-Os pegbox_pictures)
