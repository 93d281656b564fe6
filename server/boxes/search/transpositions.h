// What searches have proven, kept for every later search.
#pragma once

#include <cstddef>

#include "base/pages.h"

namespace pegbox::boxes {

// One serves a whole process: all grids, both rules, and any number of threads at once. It never
// takes more than `max_bytes`, and a search that is stopped leaves only proven bounds in it.
class Transpositions {
 public:
  explicit Transpositions(size_t max_bytes);

  size_t bytes() const { return pages_.bytes(); }

 private:
  Pages pages_;
};

}  // namespace pegbox::boxes
