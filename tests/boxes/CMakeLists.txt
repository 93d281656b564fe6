pegbox_test(boxes_test SOURCES search_test.cc table_test.cc LINKS pegbox_boxes pegbox_plain_boxes)
