# The command links the rules and the formats too, to read files and draw.
pegbox_library(pegbox_boxes_rules
  SOURCES rules/captures.cc rules/game.cc rules/grid.cc rules/move_kind.cc rules/parts.cc
          rules/position.cc rules/symmetry.cc
  LINKS pegbox_base)
add_subdirectory(formats)

pegbox_library(pegbox_boxes
  SOURCES analysis/analyze.cc analysis/appraisal.cc analysis/evaluate.cc analysis/line.cc
          analysis/plan.cc analysis/predict.cc analysis/reason.cc analysis/reason_text.cc
          analysis/recent_analyses.cc analysis/review.cc
          analysis/solver.cc play/choose_move.cc play/rules_of_thumb.cc search/bucket.cc
          search/classic.cc search/graph.cc search/links.cc search/runs.cc search/skeleton.cc
          search/move_order.cc search/search.cc search/transpositions.cc table/endgame.cc
          table/endgame_kernel.cc table/folded_kernel.cc table/folded_rules.cc table/folding.cc
          table/row_index.cc table/table.cc
  LINKS pegbox_boxes_rules)
