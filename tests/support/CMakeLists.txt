pegbox_library(pegbox_test_support SOURCES http_client.cc process.cc LINKS fmt::fmt Threads::Threads)
target_include_directories(pegbox_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(pegbox_test_support PRIVATE PEGBOX_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
