// Escapes a user's text, such as an id, against CSV formula injection and terminal escape
// sequences.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::text {

// Appends `text` as a CSV field. The text is copied exactly, quoted if necessary, with two guards:
//
//   =1+1     '=1+1      A formula gets an apostrophe in front.
//   ESC      \x1b       A control character other than a tab or a line break is escaped.
//
// Text that already looks guarded is guarded once more, so that Unguard() can tell the two apart:
// '=1+1 becomes ''=1+1, and a typed \x1b becomes \x5cx1b.
void AppendCsvField(std::string_view text, std::string& out);

// Undoes the guards of AppendCsvField(). `field` has already had its CSV quotes removed.
std::string Unguard(std::string_view field);

// Appends `text` as a JSON string, with every control character escaped.
void AppendJsonString(std::string_view text, std::string& out);

}  // namespace pegbox::text
