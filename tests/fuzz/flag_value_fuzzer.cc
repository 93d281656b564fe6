// Any text, as the value of any of the server's flags, is read within range or refused.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "server/base/error.h"
#include "server/base/listener.h"
#include "server/base/units.h"
#include "server/engine/table_spec.h"

namespace {

// `is_sound` reads the text, and tells whether the result makes sense.
template <typename Check>
void Expect(Check is_sound) {
  try {
    if (!is_sound()) std::abort();
  } catch (const pegbox::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is fine.
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace engine = pegbox::engine;
  using pegbox::Address;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const engine::WeightSets sets = {{"a", pegbox::pegs::Weights::Unit(19)}};

  Expect([&] { return pegbox::ParseBytes(text) <= 16384 * pegbox::kGiB; });
  Expect([&] {
    const pegbox::Duration duration = pegbox::ParseDuration(text);
    return duration.count() >= 0 && duration <= pegbox::kForever;
  });
  Expect([&] { return engine::TableSpec::Named(text, sets).Bytes() != 0; });
  Expect([&] {
    const Address address = Address::Parse(text);
    return Address::Parse(address.Format()).host == address.host;
  });
  return 0;
}
