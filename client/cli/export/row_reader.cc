#include "client/cli/export/row_reader.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "server/base/units.h"

namespace pegbox::client {

// In CSV, a line break after an odd number of quotes is inside an id.
size_t RowLength(std::string_view text, RowFormat format) {
  bool in_quotes = false;
  for (size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string_view::npos;
       start = end + 1) {
    if (format == RowFormat::kCsv) in_quotes ^= std::count(&text[start], &text[end], '"') % 2 == 1;
    if (!in_quotes) return end + 1;
  }
  return 0;
}

RowReader::RowReader(std::istream& file, const OutputFileSpec& form)
    : file_(file), format_(form.format), block_(64 * kKiB, '\0') {
  if (form.gzip) gzip_.emplace([this] { return ReadBlock(); });
}

std::optional<std::string_view> RowReader::Next() {
  while (true) {
    const std::string_view rest = std::string_view{text_}.substr(used_);
    if (!gzip_) valid_prefix_ = given_;
    if (gzip_ && rest.empty() && gzip_->is_between_members()) {
      valid_prefix_ = {gzip_->bytes_read(), given_.rows};
    }
    if (const size_t length = RowLength(rest, format_)) {
      used_ += length;
      given_ = {given_.bytes + length, given_.rows + 1};
      return rest.substr(0, length);
    }
    text_.erase(0, std::exchange(used_, 0));
    // The text doubles, so that a very long row is searched for its end only a few times.
    const size_t size = text_.size();
    if (!ReadMore()) return std::nullopt;
    while (size > block_.size() && text_.size() < 2 * size &&
           !(gzip_ && gzip_->is_between_members()) && ReadMore())
      continue;
  }
}

std::string_view RowReader::ReadBlock() {
  file_.read(block_.data(), std::ssize(block_));
  if (file_.bad())
    throw std::system_error(errno, std::generic_category(), "cannot read the rows back");
  return std::string_view{block_}.substr(0, file_.gcount());
}

bool RowReader::ReadMore() {
  if (gzip_) return gzip_->Read(text_);
  const std::string_view bytes = ReadBlock();
  text_ += bytes;
  return !bytes.empty();
}

}  // namespace pegbox::client
