pegbox_test(boxes_test SOURCES table_test.cc LINKS pegbox_boxes pegbox_plain_boxes)
