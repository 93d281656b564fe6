// A user's id, which is any text in UTF-8, as a field of an exported row.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::client {

// The id is copied exactly, in quotes where it needs them, with two guards. One that a spreadsheet
// would run as a formula gets an apostrophe in front, and a control character other than a tab or
// a line break is written as \x1b is.
void AppendCsvId(std::string_view id, std::string& out);

// As a JSON string, which always reads back as the same id.
void AppendJsonId(std::string_view id, std::string& out);

}  // namespace pegbox::client
