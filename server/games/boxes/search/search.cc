#include "server/games/boxes/search/search.h"

#include <algorithm>
#include <cassert>

#include "server/base/lease.h"
#include "server/games/boxes/search/alpha_beta.h"
#include "server/games/boxes/search/alternating.h"
#include "server/games/boxes/search/classic.h"

namespace pegbox::boxes {
namespace {

// A question that takes fewer nodes is over before a helper could start.
constexpr uint64_t kNodesAlone = 2048;
// A subgrid context is kept for later calls only after this many nodes. A smaller search is as
// quick to repeat as to find.
constexpr uint64_t kNodesWorthKeeping = 256;

// In a search from an easier root, about 5x5 with 40 undrawn, advice costs what it saves.
constexpr int kRootWorthAdvice = 56;

// On a grid with at most this many edges, keys always use the symmetries. So small a grid has few
// positions, and the searches of different calls often meet each other's mirror images.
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
         ReducedGraph(position).links <= Graph::kMaxEdges;
}

// Each node of a line holds its moves, of which about half the links are distinct.
size_t Search::StackBytes(int undrawn) {
  const size_t links = std::min(undrawn, Graph::kMaxEdges);
  return sizeof(BusyNodes) + links * links / 4 * sizeof(Move);
}

void Search::ReleaseSubgrid() {
  if (subgrid_ && node_budget_.nodes - nodes_before_subgrid_ >= kNodesWorthKeeping)
    transpositions_.Keep(subgrid_);
  subgrid_.reset();
  nodes_before_subgrid_ = node_budget_.nodes;
}

void Search::NumberEdgesOf(const Position& position, const ReducedGraph& reduced) {
  assert(reduced.links <= Graph::kMaxEdges);
  const Grid& grid = position.grid;
  const bool follows =
      viewed_ && viewed_->grid == grid && viewed_->drawn.Without(position.drawn).empty();
  if (!follows) {
    viewed_ = position;
    with_images_ = grid.edge_count() <= kSmallGrid || IsNearlySymmetric(position);
  }
  if (graph_ != nullptr && graph_->grid() == grid && rules_ == position.rules &&
      graph_->Includes(reduced.linked)) {
    return;
  }
  rules_ = position.rules;
  graph_ = nullptr;
  ReleaseSubgrid();
  if (grid.edge_count() <= Graph::kMaxEdges) {
    graph_ = &Graph::OfWhole(grid);
    return;
  }
  subgrid_ = transpositions_.FindSubgrid(grid, rules_, reduced.linked);
  if (!subgrid_) {
    subgrid_ = std::make_shared<Transpositions::SubgridContext>(transpositions_, grid, rules_,
                                                                reduced.linked);
  }
  graph_ = &subgrid_graph_.emplace(grid, subgrid_->edges());
}

Context Search::context() const {
  return subgrid_ ? subgrid_->context() : Transpositions::ContextOf(graph_->grid(), rules_);
}

// The position is put to the search as a move by the opponent, who is held below `target` exactly
// when that move reaches 2 - target.
template <typename Rule>
Bounds Search::Prove(const ReducedGraph& reduced, std::optional<int> target) {
  const auto ask = [&](Worker& self, NodeBudget& node_budget, BusyNodes* busy) {
    Rule rule(*graph_, context());
    const typename Rule::Node node = rule.Root(reduced);
    Move move = {.move_id = 0, .payoff = reduced.offer, .next = {}, .bucket = nullptr};
    rule.Describe(node, move.next);
    transpositions_.Probe(move.next);
    if (target) {
      const SearchAids aids = {node.Difficulty() >= kRootWorthAdvice ? aids_.advisor : nullptr,
                               aids_.proofs};
      AlphaBeta(rule, transpositions_, aids, busy, self, node_budget)
          .Decide(move, node, 2 - *target);
    } else if (StoredLine line(rule, transpositions_, aids_.proofs, node_budget);
               line.Takes(node)) {
      line.Recall(node, move.next);
    }
    return Bounds{-move.bounds().upper, -move.bounds().lower};
  };
  if (!target) return ask(worker_, node_budget_, nullptr);

  Bounds answer{};
  if (TryWithin(kNodesAlone, [&] { answer = ask(worker_, node_budget_, nullptr); })) return answer;
  BusyNodes busy;
  worker_.Share([&](Worker& self) {
    if (&self == &worker_) {
      answer = ask(self, node_budget_, &busy);
    } else {
      NodeBudget node_budget;
      const Lease count([&] { helpers_nodes_ += node_budget.nodes; });
      ask(self, node_budget, &busy);  // A helper's results arrive through the transpositions.
    }
  });
  return answer;
}

Bounds Search::Prove(const ReducedGraph& reduced, std::optional<int> target) {
  if (rules_ == Rules::kAlternating) return Prove<AlternatingRule>(reduced, target);
  const auto prove = [&](bool with_images, std::optional<int> question) {
    return with_images ? Prove<ClassicRule<Images>>(reduced, question)
                       : Prove<ClassicRule<NoImages>>(reduced, question);
  };
  if (graph_->grid().edge_count() <= kSmallGrid) return prove(with_images_, target);
  // A call that began from another position may have left its proof under the other kind of key.
  const Bounds known = prove(!with_images_, std::nullopt);
  return target && known.Decides(*target) ? known : known.With(prove(with_images_, target));
}

// Plaat's MTD(f): null-window searches, each at the last bound found, until the bounds meet.
int Search::Margin(const Position& position) {
  const ReducedGraph reduced(position);
  NumberEdgesOf(position, reduced);
  Bounds bounds = Prove(reduced, std::nullopt);
  while (!bounds.IsExact()) {
    const int target = std::clamp(bounds.lower & 1, bounds.lower + 2, bounds.upper);
    bounds = bounds.With(Prove(reduced, target));
  }
  assert((bounds.lower - position.OpenBoxes()) % 2 == 0);
  return bounds.lower;
}

Bounds Search::Decide(const Position& position, int target) {
  const ReducedGraph reduced(position);
  NumberEdgesOf(position, reduced);
  // A margin has the parity of the open boxes.
  return Prove(reduced, target + ((target + position.OpenBoxes()) & 1));
}

Bounds Search::Known(const Position& position) {
  const ReducedGraph reduced(position);
  if (reduced.links > Graph::kMaxEdges) {
    const int left = position.OpenBoxes() + reduced.offer.points;
    const Bounds offered = reduced.offer.Apply({-left, left});
    return {-offered.upper, -offered.lower};
  }
  NumberEdgesOf(position, reduced);
  return Prove(reduced, std::nullopt);
}

void Search::Expect(const Position& position) { NumberEdgesOf(position, ReducedGraph(position)); }

bool Search::TryWithin(uint64_t nodes, const std::function<void()>& work) {
  struct Restorer {
    ~Restorer() { node_budget.limit = limit; }
    NodeBudget& node_budget;
    uint64_t limit;
  } const outer = {node_budget_, node_budget_.limit};
  node_budget_.limit = std::min(outer.limit, node_budget_.nodes + nodes);
  try {
    work();
    return true;
  } catch (const OutOfNodes&) {
    if (node_budget_.nodes >= outer.limit) throw;
    return false;
  }
}

}  // namespace pegbox::boxes
