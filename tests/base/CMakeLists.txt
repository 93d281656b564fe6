pegbox_test(base_test SOURCES base_test.cc LINKS pegbox_base)
