// Exact margins by alpha-beta search.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "base/worker.h"
#include "boxes/position.h"
#include "boxes/search/transpositions.h"

namespace pegbox::boxes {

class Search {
 public:
  Search(Transpositions& transpositions, Worker& worker)
      : transpositions_(transpositions), worker_(worker) {}

  int Margin(const Position& position);
  bool Reaches(const Position& position, int target) { return Margin(position) >= target; }
  std::optional<bool> Peek(const Position&, int) { return std::nullopt; }
  bool TryWithin(uint64_t, const std::function<void()>& work) {
    work();
    return true;
  }

 private:
  Transpositions& transpositions_;
  Worker& worker_;
};

}  // namespace pegbox::boxes
