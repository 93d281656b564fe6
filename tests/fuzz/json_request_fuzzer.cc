// Any text, as the JSON of any call, becomes a message or is refused in printable words. The first
// byte picks the call.
#include <cstdint>
#include <cstdlib>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/http/json.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const auto methods = pegbox::api::Methods();
  try {
    pegbox::http::RequestFromJson(methods[data[0] % methods.size()],
                                  {reinterpret_cast<const char*>(data) + 1, size - 1});
  } catch (const pegbox::Error& error) {
    if (!pegbox::IsPrintable(error.what())) std::abort();
  }
  return 0;
}
