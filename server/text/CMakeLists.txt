# Files as people save them, for the server's weight sets and for every reader in the client.
pegbox_library(pegbox_text SOURCES clean.cc file.cc LINKS pegbox_base)
