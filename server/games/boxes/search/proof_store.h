// Where costly proofs are kept, so that they outlive the transposition table and the process.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/games/boxes/rules/symmetry.h"
#include "server/games/boxes/search/bounds.h"
#include "server/games/boxes/search/reduced_position.h"

namespace pegbox::boxes {

// Thread-safe. Each function may throw an Error.
class ProofStore {
 public:
  // A proof that takes fewer nodes, about 15 ms, is not kept.
  static constexpr uint64_t kNodesWorthKeeping = 1 << 15;

  struct Proof {
    // Those of an unfinished search may be the widest.
    Bounds bounds;
    // About how many nodes have been spent on the position.
    uint64_t nodes;
  };

  // The key that all mirror images of a position share. docs/formats.md has its layout.
  static std::string KeyOf(const ReducedPosition& position) {
    const auto [grid, rules, drawn] = LeastImage(position.linked);
    std::string key = {rules == Rules::kClassic ? 'c' : 'a', static_cast<char>(grid.rows()),
                       static_cast<char>(grid.columns())};
    key += drawn.Bytes(grid.edge_count());
    for (int shift = 0; shift < 32; shift += 8)
      key += static_cast<char>(position.loose.Code() >> shift);
    return key;
  }

  virtual ~ProofStore() = default;

  virtual std::optional<Proof> Find(const std::string& key) = 0;
  // Narrows what is kept under the key. It is safe from a crash within seconds.
  virtual void Keep(const std::string& key, const Proof& proof) = 0;
  // Makes all that was kept safe now.
  virtual void Flush() = 0;
};

}  // namespace pegbox::boxes
