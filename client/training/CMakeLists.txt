# Makes the examples that the networks learn from. It is not installed.
find_package(CLI11 CONFIG REQUIRED)
add_executable(pegbox-label EXCLUDE_FROM_ALL examples.cc label_main.cc labeller.cc self_play.cc)
target_link_libraries(pegbox-label PRIVATE pegbox_boxes CLI11::CLI11)
pegbox_compile_options(pegbox-label)
