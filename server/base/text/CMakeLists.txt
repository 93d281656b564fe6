# Files as people save them, and the tools that every reader takes them apart with.
pegbox_library(pegbox_text SOURCES decode.cc file.cc judge.cc look_alikes.cc scanner.cc LINKS pegbox_base)
