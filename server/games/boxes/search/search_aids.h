// What a search may use besides its transposition table.
#pragma once

#include "server/games/boxes/search/move_advisor.h"
#include "server/games/boxes/search/proof_store.h"

namespace pegbox::boxes {

// Either may be null. Both are asked only about the few nodes that are costly to prove.
struct SearchAids {
  const MoveAdvisor* advisor = nullptr;
  ProofStore* proofs = nullptr;
};

}  // namespace pegbox::boxes
