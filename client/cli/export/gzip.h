// A compressed export is a series of gzip members, each of whole rows. Readers of gzip join them,
// and an interrupted file can be cut back to its last whole member.
#pragma once

#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace pegbox::client {

std::string GzipMember(std::string_view text);

// The text of the member that begins at the stream's position, which is then just after it. Nothing
// if the member is cut short or damaged.
std::optional<std::string> ReadGzipMember(std::istream& stream);

}  // namespace pegbox::client
