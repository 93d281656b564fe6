# Shapes, weights and legal moves. The client links these too, to read files and draw.
pegbox_library(pegbox_pegs_rules
  SOURCES board_text.cc drawing.cc game.cc named_shapes.cc shape.cc weights.cc weights_text.cc
  LINKS pegbox_base pegbox_text)

pegbox_library(pegbox_pegs
  SOURCES plan.cc solver.cc table.cc
          search/branch_and_bound.cc search/jump_limit.cc search/jump_order.cc search/prices.cc
          search/relaxation.cc search/search.cc search/symmetry.cc search/transpositions.cc
          table/kernel.cc table/layout.cc table/recurrence.cc
  LINKS pegbox_pegs_rules)
