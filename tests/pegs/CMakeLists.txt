pegbox_test(pegs_table_test SOURCES table_test.cc LINKS pegbox_pegs pegbox_plain_pegs LABELS kernel)
pegbox_test(pegs_test SOURCES solver_test.cc LINKS pegbox_pegs pegbox_plain_pegs)
