// What identifies a position in the transpositions. Equal keys prove equal margins: nothing here is
// a hash.
//
// Positions that are equal only as strings-and-coins graphs get different keys. A second look-up by
// that graph saves up to 30% of the nodes, but takes 1.2 to 2.4 times as long.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

#include "server/games/boxes/rules/symmetry.h"

namespace pegbox::boxes {

// Identifies one numbering of edges under one rule, so that all grids can share one table. See
// Transpositions::ContextOf() and Transpositions::SubgridContext.
enum class Context : uint32_t {};

inline constexpr int kContextBits = 24;

struct Key {
  // `loose_parts` is from LooseParts::Code(), with a higher bit that tells the keys of NoImages
  // from those of Images.
  static Key Of(uint64_t edges, uint64_t loose_parts, Context context) {
    assert(loose_parts >> (64 - kContextBits) == 0);
    assert(static_cast<uint32_t>(context) >> kContextBits == 0);
    const uint64_t rest = loose_parts << kContextBits | static_cast<uint32_t>(context);
    return {edges ^ rest * 0xd6e8feb86659fd93, rest};
  }

  // `rest` packs the loose parts and the context, and `mixed` is the edges XOR a multiple of
  // `rest`. So the edges can be recovered, and `mixed` alone nearly always tells keys apart.
  uint64_t mixed;
  uint64_t rest;

  uint32_t Hash() const {
    return static_cast<uint32_t>((mixed ^ mixed >> 29) * 0x9e3779b97f4a7c15 >> 32);
  }

  bool operator==(const Key&) const = default;
};

// The image of a set of edges under each symmetry. The least image is the canonical form for keys.
// Interchangeable edges, such as the outer two of a corner box, add the same power of two, so an
// image records only how many of them are in the set.
struct alignas(16) Images {
  std::array<uint64_t, kMaxSymmetries> under;

  void operator+=(const Images& other) {
    for (int s = 0; s < kMaxSymmetries; ++s) under[s] += other.under[s];
  }
  Images operator+(Images other) const {
    other += *this;
    return other;
  }
  void operator-=(const Images& other) {
    for (int s = 0; s < kMaxSymmetries; ++s) under[s] -= other.under[s];
  }

  Key KeyOf(uint64_t /*edges*/, uint32_t loose_parts, Context context) const {
    const auto least_of_two = [&](int s) { return std::min(under[s], under[s + 1]); };
    const uint64_t least = std::min(std::min(least_of_two(0), least_of_two(2)),
                                    std::min(least_of_two(4), least_of_two(6)));
    return Key::Of(least, loose_parts, context);
  }
};

// Stands in for Images in a search that would seldom meet a position's mirror image, and saves the
// cost of tracking symmetries.
struct NoImages {
  NoImages() = default;
  explicit NoImages(const Images& /*images*/) {}

  NoImages operator+(NoImages /*other*/) const { return {}; }
  void operator-=(NoImages /*other*/) {}

  static Key KeyOf(uint64_t edges, uint32_t loose_parts, Context context) {
    return Key::Of(edges, uint64_t{1} << 32 | loose_parts, context);
  }
};

}  // namespace pegbox::boxes
