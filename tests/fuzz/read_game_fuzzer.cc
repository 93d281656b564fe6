// Any file is refused by ReadGame in printable words, or gives a game that the other calls accept.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "server/api/calls/boxes_messages.h"
#include "server/api/methods.h"
#include "server/base/quote.h"

namespace pegbox {
namespace {

void Read(const v1::ReadGameRequest& request) {
  static engine::Engine engine({.memory_bytes = 256 * kMiB});
  std::string bytes;
  try {
    engine::Job job;
    bytes =
        api::ReadingMethods()[0].PrepareTask(engine, request.SerializeAsString(), nullptr).run(job);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kInvalidArgument || !IsPrintable(error.what())) std::abort();
    return;
  }
  v1::ReadGameResponse reply;
  if (!reply.ParseFromString(bytes) || !std::ranges::all_of(reply.notices(), IsPrintable))
    std::abort();
  api::ReadGame(reply);
}

}  // namespace
}  // namespace pegbox

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  pegbox::v1::ReadGameRequest request;
  request.set_data(std::string(data, data + size));
  pegbox::Read(request);
  request.set_rows(2);
  request.set_columns(2);
  request.set_to_move(pegbox::v1::PLAYER_SECOND);
  pegbox::Read(request);
  return 0;
}
