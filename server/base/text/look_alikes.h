// Replaces the characters that word processors and East Asian keyboards put in place of ASCII.
// This is for numbers, moves and cells. An id or a path keeps its characters.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::text {

// In the result:
//
//   - byte-order marks and zero-width spaces are gone;
//   - no-break, typographic and full-width spaces are " ", and tabs stay;
//   - minus signs and en dashes are "-", and full-width letters, digits and signs are ASCII.
std::string FoldLookAlikes(std::string_view text);

// Whether every byte is ASCII, in which case there is nothing to fold.
bool IsAscii(std::string_view text);

// FoldLookAlikes() without a copy where `text` is ASCII. `text` must outlive it.
class FoldedText {
 public:
  explicit FoldedText(std::string_view text);
  FoldedText(const FoldedText&) = delete;
  FoldedText& operator=(const FoldedText&) = delete;

  std::string_view view() const { return view_; }

 private:
  std::string copy_;
  std::string_view view_;
};

}  // namespace pegbox::text
