# Each folder depends only on those before it; scripts/layers.sh holds the includes to that.
add_subdirectory(base)
add_subdirectory(games/pegs)
add_subdirectory(games/boxes)
add_subdirectory(engine)

if(PEGBOX_GRPC)
  add_subdirectory(api)
  add_subdirectory(grpc)
  add_subdirectory(http)
  add_subdirectory(app)
endif()
