// What identifies a position in the transpositions. Equal keys prove equal margins: nothing here is
// a hash.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "boxes/symmetry.h"

namespace pegbox::boxes {

// Names one numbering of edges under one rule. See Transpositions::Lease.
enum class Context : uint32_t {};

inline constexpr int kContextBits = 24;

struct Key {
  uint64_t edges;  // Images::Least()
  uint64_t rest;   // LooseParts::Code() << kContextBits | context

  uint64_t Hash() const {
    uint64_t hash = (edges ^ edges >> 31) * 0x9e3779b97f4a7c15 + rest * 0xd6e8feb86659fd93;
    hash = (hash ^ hash >> 32) * 0xbf58476d1ce4e5b9;
    return hash >> 32;
  }

  bool operator==(const Key&) const = default;
};

// A set of edges as each symmetry sees it. Interchangeable edges, such as the outer two of a corner
// box, add the same power of two, so an image records only how many of them are in the set.
struct alignas(16) Images {
  std::array<uint64_t, kMaxSymmetries> under{};

  void operator+=(const Images& other) {
    for (int s = 0; s < kMaxSymmetries; ++s) under[s] += other.under[s];
  }
  void operator-=(const Images& other) {
    for (int s = 0; s < kMaxSymmetries; ++s) under[s] -= other.under[s];
  }

  uint64_t Least() const {
    return std::min(std::min(std::min(under[0], under[1]), std::min(under[2], under[3])),
                    std::min(std::min(under[4], under[5]), std::min(under[6], under[7])));
  }
};

}  // namespace pegbox::boxes
