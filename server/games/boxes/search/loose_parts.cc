#include "server/games/boxes/search/loose_parts.h"

#include <algorithm>

namespace pegbox::boxes {
namespace {

constexpr uint16_t NextPrime(uint16_t number) {
  for (bool composite = true; composite;) {
    ++number;
    composite = false;
    for (int factor = 2; factor * factor <= number; ++factor) composite |= number % factor == 0;
  }
  return number;
}

}  // namespace

constexpr LooseParts::Primes::Primes() {
  // For each number of edges, the largest product of any parts that have that many in all.
  std::array<uint64_t, Graph::kMaxEdges + 1> largest_with{};
  largest_with.fill(1);
  uint16_t prime = 1;
  const auto next_for = [&](int edges) {
    prime = NextPrime(prime);
    for (int total = edges; total <= Graph::kMaxEdges; ++total) {
      largest_with[total] = std::max(largest_with[total], largest_with[total - edges] * prime);
    }
    return prime;
  };
  for (int edges = kLongChain + 1; edges <= Graph::kMaxEdges; ++edges) {
    chain[edges - 1] = next_for(edges);
    if (edges % 2 == 0) loop[edges] = next_for(edges);
  }
  largest_product = largest_with.back();
}

constinit const LooseParts::Primes LooseParts::kPrimes = [] {
  constexpr Primes kComputed;
  static_assert(kComputed.largest_product < uint64_t{1} << (kCodeBits - 2));
  return kComputed;
}();

}  // namespace pegbox::boxes
