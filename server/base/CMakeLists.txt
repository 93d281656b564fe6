pegbox_library(pegbox_base
  SOURCES pages.cc quote.cc vector_target.cc worker.cc
  LINKS fmt::fmt-header-only hwy::hwy Threads::Threads)
target_include_directories(pegbox_base PUBLIC ${PROJECT_SOURCE_DIR}/server)
