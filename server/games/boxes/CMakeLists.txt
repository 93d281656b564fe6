# The command links the rules and the formats too, to read files and draw.
pegbox_library(pegbox_boxes_rules
  SOURCES rules/captures.cc rules/game.cc rules/grid.cc rules/move_kind.cc rules/parts.cc
          rules/position.cc rules/symmetry.cc
  LINKS pegbox_base)
add_subdirectory(formats)

pegbox_library(pegbox_boxes
  SOURCES analysis/analyze.cc analysis/appraisal.cc analysis/evaluate.cc analysis/limits.cc
          analysis/line.cc analysis/plan.cc analysis/predict.cc analysis/reason.cc
          analysis/reason_text.cc analysis/recent_analyses.cc analysis/review.cc analysis/solver.cc
          analysis/deliberation.cc analysis/outlook.cc analysis/tree_search.cc estimate/features.cc estimate/link_graph.cc estimate/network.cc
          estimate/network_kernel.cc
          play/choose_move.cc play/gamble.cc play/rules_of_thumb.cc play/style.cc search/bucket.cc search/graph.cc
          search/move_order.cc search/runs.cc search/search.cc search/skeleton.cc
          search/transpositions.cc table/endgame.cc table/endgame_kernel.cc table/file/builder.cc
          table/file/extent.cc table/file/format.cc table/file/layout.cc table/file/partial_file.cc
          table/file/reader.cc table/file/table_file.cc table/folded_kernel.cc table/folded_rules.cc
          table/folding.cc table/row_index.cc table/table.cc
  LINKS pegbox_boxes_rules)

# Table files take their checksums from zlib, and their compression from Zstandard. That is linked
# from its archive, where one is installed, so that the command has no further library to load.
find_path(PEGBOX_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(PEGBOX_ZSTD_LIBRARY NAMES libzstd.a zstd NAMES_PER_DIR REQUIRED)
target_include_directories(pegbox_boxes SYSTEM PRIVATE ${PEGBOX_ZSTD_INCLUDE_DIR})
target_link_libraries(pegbox_boxes PRIVATE ${PEGBOX_ZSTD_LIBRARY})

# Makes the examples that the networks learn from. It is not installed.
if(PEGBOX_GRPC)
  add_executable(pegbox-label EXCLUDE_FROM_ALL training/examples.cc training/label_main.cc
                                               training/self_play.cc)
  find_package(CLI11 CONFIG REQUIRED)
  target_link_libraries(pegbox-label PRIVATE pegbox_boxes CLI11::CLI11)
  pegbox_compile_options(pegbox-label)
endif()
