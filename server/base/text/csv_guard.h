// Writes a user's text, such as an id, as a field that no spreadsheet runs and no terminal obeys.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::text {

// The text is copied exactly, in quotes where it needs them, with two guards:
//
//   =1+1     '=1+1      A formula gets an apostrophe in front.
//   ESC      \x1b       A control character other than a tab or a line break is escaped.
//
// Text that already looks guarded is guarded once more, so that Unguard() can tell the two apart:
// '=1+1 becomes ''=1+1, and a typed \x1b becomes \x5cx1b.
void AppendCsvField(std::string_view text, std::string& out);

// The text that AppendCsvField() was given, from the field without its quotes.
std::string Unguard(std::string_view field);

// As a JSON string, with no control character left bare.
void AppendJsonString(std::string_view text, std::string& out);

}  // namespace pegbox::text
