pegbox_library(pegbox_engine
  SOURCES boxes_tasks.cc engine.cc lane.cc machine.cc need.cc pegs_tasks.cc slots.cc store.cc
          table_spec.cc warm_tables.cc
  LINKS pegbox_boxes pegbox_pegs)
