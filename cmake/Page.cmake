# The library pegbox_page, which defines the function of server/app/page.h. Debian's esbuild bundles
# the page with Debian's React, so the build needs neither Node nor npm.
set(page_files "")
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/page)

if(PEGBOX_PAGE)
  find_program(PEGBOX_ESBUILD esbuild)
  find_path(PEGBOX_NODE_MODULES react-dom/package.json PATHS /usr/share/nodejs
            DOC "The folder that holds react and react-dom, version 18" NO_CMAKE_FIND_ROOT_PATH)
  if(NOT PEGBOX_ESBUILD OR NOT PEGBOX_NODE_MODULES)
    message(FATAL_ERROR "The page needs esbuild, node-react and node-react-dom. "
                        "Install them, or configure with -DPEGBOX_PAGE=OFF.")
  endif()

  set(web ${PROJECT_SOURCE_DIR}/client/web)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/src/*.ts ${web}/src/*.tsx ${web}/src/*.css)
  list(FILTER page_sources EXCLUDE REGEX /src/generated/)
  add_custom_command(
    OUTPUT ${bundle}/app.js ${bundle}/app.css
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${PEGBOX_NODE_MODULES}
            ${PEGBOX_ESBUILD} ${web}/src/main.tsx --bundle --minify --jsx=automatic --target=es2022
            "--define:process.env.NODE_ENV=\"production\"" --log-level=warning
            --outfile=${bundle}/app.js
    DEPENDS ${page_sources}
    COMMENT "Bundling the page"
    VERBATIM)
  set(page_files ${web}/index.html ${web}/icon.svg ${bundle}/app.js ${bundle}/app.css)
endif()

add_custom_command(
  OUTPUT ${bundle}/page.cc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page_files}" -DOUTPUT=${bundle}/page.cc
          -P ${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake
  DEPENDS ${page_files} ${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake
  COMMENT "Embedding the page"
  VERBATIM)
add_library(pegbox_page STATIC ${bundle}/page.cc)
target_link_libraries(pegbox_page PUBLIC pegbox_http_protocol)
