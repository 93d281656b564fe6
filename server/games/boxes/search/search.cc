#include "server/games/boxes/search/search.h"

#include <algorithm>
#include <cassert>

#include "server/games/boxes/search/alpha_beta.h"
#include "server/games/boxes/search/alternating.h"
#include "server/games/boxes/search/classic.h"

namespace pegbox::boxes {
namespace {

// A question that takes fewer nodes is over before a helper could start.
constexpr uint64_t kNodesAlone = 2048;
// Fewer take a later call no longer to prove again than to find.
constexpr uint64_t kNodesWorthKeeping = 256;

// In edges. So small a grid has few positions, and the searches of different calls often meet each
// other's mirror images.
constexpr int kSmallGrid = 32;

// Whether a few more edges would make the drawing its own mirror image. Only then does a search
// meet enough such pairs of positions to pay for looking.
bool IsNearlySymmetric(const Position& position) {
  constexpr int kFewEdges = 3;
  for (int symmetry = 1; symmetry < SymmetryCount(position.grid); ++symmetry) {
    int missing = 0;
    for (const Edge edge : position.drawn) {
      missing += position.drawn.Contains(Image(position.grid, symmetry, edge)) ? 0 : 1;
      if (missing > kFewEdges) break;
    }
    if (missing <= kFewEdges) return true;
  }
  return false;
}

}  // namespace

bool Search::Takes(const Position& position) {
  return position.UndrawnCount() <= Graph::kMaxEdges ||
         Skeleton(position).links <= Graph::kMaxEdges;
}

// Each node of a line holds its moves, of which about half the links are distinct.
size_t Search::StackBytes(int undrawn) {
  const size_t links = std::min(undrawn, Graph::kMaxEdges);
  return sizeof(BusyNodes) + links * links / 4 * sizeof(Move);
}

void Search::EndLease() {
  if (lease_ && effort_.nodes - nodes_before_lease_ >= kNodesWorthKeeping)
    transpositions_.Keep(lease_);
  lease_.reset();
  nodes_before_lease_ = effort_.nodes;
}

void Search::NumberEdgesOf(const Position& position, const Skeleton& skeleton) {
  assert(skeleton.links <= Graph::kMaxEdges);
  const Grid& grid = position.grid;
  const bool follows =
      viewed_ && viewed_->grid == grid && viewed_->drawn.Without(position.drawn).empty();
  if (!follows) {
    viewed_ = position;
    with_images_ = grid.edge_count() <= kSmallGrid || IsNearlySymmetric(position);
  }
  if (graph_ != nullptr && graph_->grid() == grid && rules_ == position.rules &&
      graph_->Includes(skeleton.linked)) {
    return;
  }
  rules_ = position.rules;
  graph_ = nullptr;
  EndLease();
  if (grid.edge_count() <= Graph::kMaxEdges) {
    graph_ = &Graph::OfWhole(grid);
    return;
  }
  lease_ = transpositions_.FindLease(grid, rules_, skeleton.linked);
  if (!lease_) {
    lease_ =
        std::make_shared<Transpositions::Lease>(transpositions_, grid, rules_, skeleton.linked);
  }
  graph_ = &leased_graph_.emplace(grid, lease_->edges());
}

Context Search::context() const {
  return lease_ ? lease_->context() : Transpositions::ContextOf(graph_->grid(), rules_);
}

// The position is put to the search as a move by the opponent, who is held below `target` exactly
// when that move reaches 2 - target.
template <typename Rule>
Bounds Search::Prove(const Skeleton& skeleton, std::optional<int> target) {
  const auto ask = [&](Worker& self, Effort& effort, BusyNodes* busy) {
    Rule rule(*graph_, context());
    const typename Rule::Node node = rule.Root(skeleton);
    Move move = {.step = 0, .payoff = skeleton.offer, .next = {}, .bucket = nullptr};
    rule.Describe(node, move.next);
    transpositions_.Narrow(move.next);
    if (target)
      AlphaBeta(rule, transpositions_, busy, self, effort).Decide(move, node, 2 - *target);
    return Bounds{-move.bounds().upper, -move.bounds().lower};
  };
  if (!target) return ask(worker_, effort_, nullptr);

  Bounds answer{};
  if (TryWithin(kNodesAlone, [&] { answer = ask(worker_, effort_, nullptr); })) return answer;
  BusyNodes busy;
  worker_.Share([&](Worker& self) {
    if (&self == &worker_) {
      answer = ask(self, effort_, &busy);
    } else {
      Effort effort;
      ask(self, effort, &busy);  // A helper's findings arrive through the transpositions.
    }
  });
  return answer;
}

Bounds Search::Prove(const Skeleton& skeleton, std::optional<int> target) {
  if (rules_ == Rules::kAlternating) return Prove<AlternatingRule>(skeleton, target);
  return with_images_ ? Prove<ClassicRule<Images>>(skeleton, target)
                      : Prove<ClassicRule<NoImages>>(skeleton, target);
}

// Plaat's MTD(f): null-window searches, each at the last bound found, until the bounds meet.
int Search::Margin(const Position& position) {
  const Skeleton skeleton(position);
  NumberEdgesOf(position, skeleton);
  Bounds bounds = Prove(skeleton, std::nullopt);
  while (!bounds.IsExact()) {
    const int target = std::clamp(bounds.lower & 1, bounds.lower + 2, bounds.upper);
    bounds = bounds.With(Prove(skeleton, target));
  }
  assert((bounds.lower - position.OpenBoxes()) % 2 == 0);
  return bounds.lower;
}

Bounds Search::Decide(const Position& position, int target) {
  const Skeleton skeleton(position);
  NumberEdgesOf(position, skeleton);
  // A margin has the parity of the open boxes.
  return Prove(skeleton, target + ((target + position.OpenBoxes()) & 1));
}

Bounds Search::Known(const Position& position) {
  const Skeleton skeleton(position);
  if (skeleton.links > Graph::kMaxEdges) {
    const int left = position.OpenBoxes() + skeleton.offer.points;
    const Bounds offered = skeleton.offer.Apply({-left, left});
    return {-offered.upper, -offered.lower};
  }
  NumberEdgesOf(position, skeleton);
  return Prove(skeleton, std::nullopt);
}

void Search::Expect(const Position& position) { NumberEdgesOf(position, Skeleton(position)); }

bool Search::TryWithin(uint64_t nodes, const std::function<void()>& work) {
  struct Restorer {
    ~Restorer() { effort.limit = limit; }
    Effort& effort;
    uint64_t limit;
  } const outer = {effort_, effort_.limit};
  effort_.limit = std::min(outer.limit, effort_.nodes + nodes);
  try {
    work();
    return true;
  } catch (const OutOfEffort&) {
    if (effort_.nodes >= outer.limit) throw;
    return false;
  }
}

}  // namespace pegbox::boxes
