// The web page's files, which cmake/Page.cmake builds from client/web and puts in the program.
#pragma once

#include <span>

#include "server/http/message.h"

namespace pegbox::app {

// Empty in a build without PEGBOX_PAGE.
std::span<const http::StaticFile> PageFiles();

}  // namespace pegbox::app
