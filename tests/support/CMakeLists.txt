pegbox_library(pegbox_test_support SOURCES process.cc LINKS Threads::Threads)
target_include_directories(pegbox_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(pegbox_test_support PRIVATE PEGBOX_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
