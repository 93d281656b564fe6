pegbox_library(pegbox_engine
  SOURCES engine.cc machine.cc memory_pool.cc networks.cc table_files.cc table_spec.cc
          warm_tables.cc scheduling/scheduler.cc scheduling/work_queue.cc tasks/boxes_tasks.cc
          tasks/pegs_tasks.cc tasks/puzzle_tasks.cc tasks/resource_request.cc
  LINKS pegbox_boxes pegbox_pegs)
