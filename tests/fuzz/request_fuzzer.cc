// Any bytes, as the request of any call, are answered or refused with a fit message.
// The first byte picks the call.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "server/api/methods.h"
#include "server/base/error.h"

namespace pegbox {
namespace {

// Gives the work a few steps, whatever it is.
class BriefJob : public engine::Job {
 public:
  void Checkpoint() override {
    if (++checkpoints_ > 8) throw Error(ErrorCode::kCancelled, "cancelled");
  }

 private:
  int checkpoints_ = 0;
};

void Call(const api::Method& method, std::string_view request) {
  static engine::Engine engine({.memory_bytes = 32 * kMiB,
                                .weight_sets = {{"a", pegs::Weights::Unit(19)}},
                                .warm = {"3x3-alternating", "hex19-free-removal"}});
  try {
    BriefJob job;
    method.PrepareTask(engine, request, [](const std::string&) {}).run(job);
  } catch (const Error& error) {
    const std::string_view message = error.what();
    const auto printable = [](unsigned char c) { return c >= ' ' && c != 0x7F; };
    if (message.size() > 1024 || !std::all_of(message.begin(), message.end(), printable)) {
      std::abort();
    }
  }
}

}  // namespace
}  // namespace pegbox

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const auto methods = pegbox::api::Methods();
  pegbox::Call(methods[data[0] % methods.size()],
               {reinterpret_cast<const char*>(data) + 1, size - 1});
  return 0;
}
