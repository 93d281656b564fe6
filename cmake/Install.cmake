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
set(books ${PROJECT_SOURCE_DIR}/server/games/boxes/table/books)
set(networks ${PROJECT_SOURCE_DIR}/server/games/boxes/network/weights)
foreach(name books networks)
  file(CREATE_LINK ${${name}} ${PROJECT_BINARY_DIR}/share/pegbox/${name} SYMBOLIC)
  install(DIRECTORY ${${name}}/ DESTINATION ${share}/${name} FILES_MATCHING PATTERN *.table PATTERN *.weights)
endforeach()

install(FILES LICENSE RENAME copyright TYPE DOC)
# The image is built without these three.
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)
install(FILES docker/replicas/alerts.yml DESTINATION ${share} OPTIONAL)

foreach(program pegbox pegbox-server pegbox-table)
  install(FILES client/cli/completions/pegbox.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()
install(FILES client/cli/completions/_pegbox DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

install(CODE "
  find_program(HELP2MAN help2man)
  if(HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
    set(PROGRAMS [[$<TARGET_FILE:pegbox>;$<TARGET_FILE:pegbox-server>;$<TARGET_FILE:pegbox-table>]])
    set(FOLDER [[${PROJECT_BINARY_DIR}/man1]])
    include([[${PROJECT_SOURCE_DIR}/cmake/ManPages.cmake]])
  endif()")
install(DIRECTORY ${PROJECT_BINARY_DIR}/man1 TYPE MAN OPTIONAL)

# These two name the package's own paths, so `cmake --install` leaves them out.
set(package ${PROJECT_SOURCE_DIR}/server/app/package)
install(FILES ${package}/pegbox.service DESTINATION /lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(FILES ${package}/pegbox.toml DESTINATION /etc/pegbox COMPONENT service EXCLUDE_FROM_ALL)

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
# The contract only ever grows, so a project that asks for 0.1 can have any later version.
write_basic_package_version_file(pegbox-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT pegbox-targets NAMESPACE pegbox:: DESTINATION ${config_directory})
install(FILES cmake/pegbox-config.cmake ${PROJECT_BINARY_DIR}/pegbox-config-version.cmake
        DESTINATION ${config_directory})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The pegbox project")
  set(CPACK_PACKAGE_DESCRIPTION "The server, the pegbox command, and C++ stubs for other clients.")
  set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};pegbox;ALL;/;${PROJECT_BINARY_DIR};pegbox;service;/")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${package}/conffiles ${package}/postinst ${package}/prerm)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Only a program that links the stubs needs these.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgrpc++-dev, libprotobuf-dev, protobuf-compiler-grpc")
  include(CPack)
endif()
