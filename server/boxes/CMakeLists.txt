# Geometry and legal moves. The client links these too, to read files and draw.
pegbox_library(pegbox_boxes_rules SOURCES game.cc grid.cc position.cc LINKS pegbox_base)

pegbox_library(pegbox_boxes
  SOURCES choose_move.cc evaluate.cc plan.cc predict.cc review.cc rules_of_thumb.cc solver.cc
          symmetry.cc table.cc
          tables/endgame.cc tables/endgame_kernel.cc tables/folded_kernel.cc tables/folded_rules.cc
          tables/folding.cc
          search/bucket.cc search/classic.cc search/graph.cc search/links.cc
          search/loose_parts.cc search/move_order.cc search/search.cc
          search/transpositions.cc
  LINKS pegbox_boxes_rules)
