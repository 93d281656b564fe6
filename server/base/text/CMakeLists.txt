# Files as people save them, and the tools that every reader takes them apart with.
pegbox_library(pegbox_text SOURCES clean.cc file.cc judge.cc scanner.cc LINKS pegbox_base)
