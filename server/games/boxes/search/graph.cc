#include "server/games/boxes/search/graph.h"

#include <algorithm>
#include <cassert>
#include <mutex>
#include <optional>

#include "server/games/boxes/search/move_order.h"
#include "server/games/boxes/search/runs.h"

namespace pegbox::boxes {
namespace {

Run OnlyEdge(const Grid& grid, Edge edge) {
  Run run = {.edges = {}, .ends = grid.BoxesOf(edge)};
  run.edges.Add(edge);
  return run;
}

// The run's first edge and the rest of it, which meet at one of its boxes. A run that returns to
// its junction needs two bits, for that box to have as many bits as it has sides.
std::array<Run, 2> SplitInTwo(const Grid& grid, const Run& run) {
  const Run first = OnlyEdge(grid, SideAmong(grid, run.ends[0], run.edges));
  return {first, {run.edges.Without(first.edges), run.boxes - 1, first.ends}};
}

// What each bit stands for.
std::vector<Run> RunsInSearchOrder(const Grid& grid, const EdgeSet& edges) {
  const bool joins = edges.size() > Graph::kMaxEdges;
  std::vector<Run> runs;
  EdgeSet left = edges;
  for (const Edge edge : InSearchOrder(grid, edges)) {
    if (!left.Contains(edge)) continue;
    const Run run = joins ? RunThrough(grid, edges, edge) : OnlyEdge(grid, edge);
    assert(!run.is_loop && !run.IsLooseChain());
    left = left.Without(run.edges);
    if (!run.ReturnsToItsJunction()) {
      runs.push_back(run);
      continue;
    }
    for (const Run& half : SplitInTwo(grid, run)) runs.push_back(half);
  }
  return runs;
}

}  // namespace

Graph::Graph(const Grid& grid, const EdgeSet& edges) : grid_(grid), edges_(edges) {
  const std::vector<Run> runs = RunsInSearchOrder(grid, edges);
  assert(runs.size() <= kMaxEdges);
  edge_count_ = static_cast<int>(runs.size());
  std::vector<Edge> first_edges;
  for (int i = 0; i < edge_count_; ++i) {
    const Bits bit = Bits{1} << i;
    first_edges.push_back(*runs[i].edges.begin());
    for (const Edge edge : runs[i].edges) bit_of_[Index(edge)] = bit;
    edges_of_[i] = runs[i].edges;
    boxes_of_[i] = runs[i].ends;
    boxes_within_[i] = static_cast<uint8_t>(runs[i].boxes);
    chains_ |= Where(runs[i].boxes > 0, bit);
    for (const Box box : boxes_of_[i]) {
      (box == Box::kOutside ? border_ : sides_of_[Index(box)]) |= bit;
    }
    const bool is_twin =
        i > 0 && runs[i].ends == runs[i - 1].ends && runs[i].boxes == runs[i - 1].boxes;
    twins_of_previous_ |= Where(is_twin, bit);
  }
  FindImages(chains_ == 0, first_edges);
}

const Graph& Graph::OfWhole(const Grid& grid) {
  assert(grid.edge_count() <= kMaxEdges);
  static std::array<std::once_flag, kMaxBoxes> made;
  static std::array<std::optional<Graph>, kMaxBoxes> by_size;
  const int size = (grid.rows() - 1) * kMaxGridSide + grid.columns() - 1;
  std::call_once(made[size], [&] { by_size[size].emplace(grid, grid.edges()); });
  return *by_size[size];
}

// Twins are edges that join the same two boxes, the outside included, and so are interchangeable.
// Each adds the bit of the first of its twins to an image. A run of n twins has n bits of its own,
// so their sum cannot carry into another edge's.
void Graph::FindImages(bool with_symmetries, const std::vector<Edge>& first_edges) {
  const auto weight_of = [&](Edge edge) {
    Bits bit = bit_of_[Index(edge)];
    while ((bit & twins_of_previous_) != 0) bit >>= 1;
    return bit;
  };
  for (int symmetry = 0; symmetry < kMaxSymmetries; ++symmetry) {
    const bool applies = with_symmetries && symmetry < SymmetryCount(grid_) &&
                         std::ranges::all_of(first_edges, [&](Edge edge) {
                           return edges_.Contains(Image(grid_, symmetry, edge));
                         });
    for (int i = 0; i < edge_count_; ++i) {
      const Edge edge = first_edges[i];
      images_[i].under[symmetry] = weight_of(applies ? Image(grid_, symmetry, edge) : edge);
    }
  }
}

Bits Graph::BitsOf(const EdgeSet& edges) const {
  assert(Includes(edges));
  Bits bits = 0;
  for (const Edge edge : edges) bits |= bit_of_[Index(edge)];
  return bits;
}

EdgeSet Graph::EdgesOf(Bits bits) const {
  EdgeSet others = edges_;
  for (; bits != 0; bits = WithoutLowest(bits))
    others = others.Without(edges_of_[NumberOfLowest(bits)]);
  return edges_.Without(others);
}

int Graph::BoxesBeside(Bits edges) const {
  int boxes = 0;
  for (int box = 0; box < grid_.box_count(); ++box) boxes += (sides_of_[box] & edges) != 0 ? 1 : 0;
  for (Bits left = edges & chains_; left != 0; left = WithoutLowest(left)) {
    boxes += BoxesWithin(Lowest(left));
  }
  return boxes;
}

}  // namespace pegbox::boxes
