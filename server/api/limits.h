// The API's limits on requests and replies, other than those of a particular game.
#pragma once

#include <cstddef>

#include "server/base/error.h"

namespace pegbox::api {

inline constexpr int kMaxBatchMasks = 100'000;
inline constexpr int kMaxBatchRequests = 1'000;
inline constexpr int kMaxPuzzles = 1'000;
inline constexpr size_t kMaxSavedGameBytes = size_t{1} << 20;
// The most elements in all of a request's repeated fields together. The largest legal request,
// 1,000 games on 10x10, has 221,000.
inline constexpr size_t kMaxElements = 250'000;
// What gRPC's clients and servers accept by default.
inline constexpr size_t kMaxMessageBytes = size_t{4} << 20;

inline Error TooManyElements() {
  return InvalidArgument("the request has over {} elements, which no legal request has",
                         kMaxElements);
}

inline Error RequestTooLarge() {
  return {ErrorCode::kResourceExhausted, "the request is over 4 MiB; split the batch"};
}

inline Error ReplyTooLarge() {
  return {ErrorCode::kResourceExhausted, "the reply would pass 4 MiB; split the batch"};
}

}  // namespace pegbox::api
