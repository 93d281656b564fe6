# Dependencies point one way: rpc -> engine -> pegs, boxes -> base.
add_subdirectory(base)
add_subdirectory(text)

add_subdirectory(boxes)
add_subdirectory(pegs)
add_subdirectory(engine)

if(PEGBOX_GRPC)
  add_subdirectory(rpc)
  add_subdirectory(program)
endif()
