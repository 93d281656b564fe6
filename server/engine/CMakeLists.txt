pegbox_library(pegbox_engine
  SOURCES boxes_tasks.cc engine.cc machine.cc memory_pool.cc networks.cc pegs_tasks.cc
          puzzle_tasks.cc resource_request.cc scheduler.cc table_files.cc table_spec.cc
          warm_tables.cc work_queue.cc
  LINKS pegbox_boxes pegbox_pegs)
