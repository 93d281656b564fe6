// How a search whose memory grows asks for more, and is asked to give some back.
#pragma once

#include <cstddef>

namespace pegbox {

// Thrown by Worker::Checkpoint() to a search that holds memory from a MemoryAccount, when newer
// work needs that memory. The search catches it, gives back most of what it holds, and goes on.
struct MemoryRecalled {};

// An interface through which one search accounts for the bytes that it holds. It allocates nothing.
// Only that search's thread may use it.
class MemoryAccount {
 public:
  virtual ~MemoryAccount() = default;

  // Sets the bytes held, unless that needs more memory than is free. It never waits, and a smaller
  // size always succeeds. After a refusal other work may make room, so it is worth asking again.
  virtual bool TryResize(size_t bytes) = 0;
};

}  // namespace pegbox
