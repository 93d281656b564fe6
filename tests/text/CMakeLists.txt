pegbox_test(text_test SOURCES text_test.cc LINKS pegbox_text)
