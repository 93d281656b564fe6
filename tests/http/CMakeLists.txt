pegbox_test(http_test
  SOURCES origin_policy_test.cc client_limiter_test.cc connect_test.cc connection_test.cc
          read_game_test.cc stream_test.cc
  LINKS pegbox_http pegbox_test_support)
