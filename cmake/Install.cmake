# `cmake --install`, find_package(pegbox), and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(programs pegbox-server pegbox pegbox-sample pegbox-table)
add_custom_target(pegbox-programs)
add_dependencies(pegbox-programs ${programs})
install(TARGETS ${programs})

# The programs look for the books and the networks in ../share/pegbox, so the build has that too.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/pegbox)
cmake_path(SET share NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/pegbox)
foreach(name books networks)
  set(folder ${PROJECT_SOURCE_DIR}/server/games/boxes/${name})
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/share/pegbox/${name} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION ${share} FILES_MATCHING PATTERN *.table PATTERN *.weights)
endforeach()

install(FILES LICENSE RENAME copyright TYPE DOC)
# The image is built without these two.
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)

# The stubs are pegbox::proto, whether they are installed or built as part of another project.
add_library(pegbox::proto ALIAS pegbox_proto)
set_target_properties(pegbox_proto PROPERTIES EXPORT_NAME proto)
set_target_properties(pegbox_proto_code PROPERTIES EXPORT_NAME proto_code)
target_compile_features(pegbox_proto INTERFACE cxx_std_17)
install(TARGETS pegbox_proto pegbox_proto_code EXPORT pegbox-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY proto/pegbox ${PROJECT_BINARY_DIR}/proto/pegbox TYPE INCLUDE
        FILES_MATCHING PATTERN *.proto PATTERN *.h)

set(config_directory ${CMAKE_INSTALL_LIBDIR}/cmake/pegbox)
write_basic_package_version_file(pegbox-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT pegbox-targets NAMESPACE pegbox:: DESTINATION ${config_directory})
install(FILES cmake/pegbox-config.cmake ${PROJECT_BINARY_DIR}/pegbox-config-version.cmake
        DESTINATION ${config_directory})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The pegbox project")
  set(CPACK_PACKAGE_DESCRIPTION "The server, the pegbox command, and C++ stubs for other clients.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Only a program that links the stubs needs these.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgrpc++-dev, libprotobuf-dev, protobuf-compiler-grpc")
  include(CPack)
endif()
