pegbox_library(pegbox_engine
  SOURCES database.cc engine.cc machine.cc memory_pool.cc networks.cc proof_file.cc table_files.cc
          table_spec.cc warm_tables.cc scheduling/scheduler.cc scheduling/work_queue.cc
          tasks/boxes_tasks.cc tasks/pegs_tasks.cc tasks/puzzle_tasks.cc tasks/resource_request.cc
  LINKS pegbox_boxes pegbox_pegs)

# SQLite is linked from its archive, where one is installed, so that the command has no further
# library to load.
find_path(PEGBOX_SQLITE_INCLUDE_DIR sqlite3.h REQUIRED)
find_library(PEGBOX_SQLITE_LIBRARY NAMES libsqlite3.a sqlite3 NAMES_PER_DIR REQUIRED)
target_include_directories(pegbox_engine SYSTEM PRIVATE ${PEGBOX_SQLITE_INCLUDE_DIR})
target_link_libraries(pegbox_engine PRIVATE ${PEGBOX_SQLITE_LIBRARY} ${CMAKE_DL_LIBS})
