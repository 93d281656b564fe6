#include "client/cli/terminal/option_values.h"

#include "client/cli/files/files.h"
#include "server/base/text/scanner.h"
#include "server/base/units.h"

namespace pegbox::client {

// CLI11's own numbers would read 010 as 8, and wrap -1 around.
int64_t ParseNumberOption(const std::string& name, const std::string& text, int64_t min,
                          int64_t max) {
  const std::string range = fmt::format("a whole number from {} to {}", min, max);
  const int64_t value = Naming(name, [&] { return text::ParseNumber(text, range); });
  if (value < min || value > max) throw InvalidArgument("{}: {} is not {}", name, value, range);
  return value;
}

Seconds ParseTimeOption(const std::string& name, const std::string& text, bool may_be_zero) {
  const Duration value = Naming(name, [&] { return ParseDuration(text); });
  if (may_be_zero && value == Duration::zero()) return value;
  if (value < std::chrono::milliseconds(1) || value > std::chrono::seconds(1'000'000)) {
    throw InvalidArgument("{}: {:g}s is not a time from 1ms to 1000000s", name,
                          Seconds(value).count());
  }
  return value;
}

}  // namespace pegbox::client
