#include "server/games/boxes/network/features.h"

#include <algorithm>
#include <initializer_list>
#include <numeric>

#include "server/games/boxes/search/loose_parts.h"

namespace pegbox::boxes {
namespace {

using Link = LinkGraph::Link;
constexpr uint8_t kNoJunction = LinkGraph::kNoJunction;

// A number to encode one-hot, clamped to the range from 0 to `values` - 1.
struct Count {
  int number;
  int values;
};

// Gives each kind of feature its own range of numbers, in the order in which they are asked for.
class Numbering {
 public:
  // A feature for each combination of the counts.
  Feature Next(std::initializer_list<Count> counts) {
    int index = 0;
    int combinations = 1;
    for (const auto [number, values] : counts) {
      index = index * values + std::clamp(number, 0, values - 1);
      combinations *= values;
    }
    next_ += combinations;
    assert(next_ <= kFeatureCount);
    return static_cast<Feature>(next_ - combinations + index);
  }

 private:
  int next_ = 0;
};

struct Totals {
  explicit Totals(const LinkGraph& graph) {
    for (const Link& link : graph.links) {
      safe_links += link.boxes == 0 ? 1 : 0;
      if (link.ends[0] != kNoJunction) continue;
      if (link.boxes < kLongChain) {
        ++short_chains[link.boxes - 1];
        continue;
      }
      ++(link.is_loop ? loops : long_chains);
      worth_of_control += link.boxes - 2 * link.payoff.fee;
    }
    parity =
        (static_cast<int>(graph.links.size() + graph.junctions.size()) + long_chains + loops) % 2;
  }

  int safe_links = 0;
  // These four are of the loose parts.
  std::array<int, 2> short_chains = {};
  int long_chains = 0;
  int loops = 0;
  int worth_of_control = 0;
  // The long-chain rule: the parity of the moves left before somebody must open a long chain, if no
  // more of those form. Each one that does changes it.
  int parity;
};

// The connected components of the junctions, by union-find.
class Regions {
 public:
  struct Region {
    int links = 0;
    int junctions = 0;
    int cycles = 0;
  };

  explicit Regions(const LinkGraph& graph) {
    std::iota(joined_to_.begin(), joined_to_.end(), 0);
    for (const Link& link : graph.links) {
      if (link.ends[1] != kNoJunction) joined_to_[Find(link.ends[0])] = Find(link.ends[1]);
    }
    for (size_t junction = 0; junction < graph.junctions.size(); ++junction) {
      Region& region = regions_[Find(static_cast<uint8_t>(junction))];
      region.cycles -= region.junctions++ > 0 ? 1 : 0;
    }
    for (const Link& link : graph.links) {
      if (link.ends[0] == kNoJunction) continue;
      Region& region = regions_[Find(link.ends[0])];
      ++region.links;
      region.cycles += link.ends[1] != kNoJunction ? 1 : 0;
    }
  }

  // Empty for a loose part.
  const Region& Of(const Link& link) { return regions_[Find(link.ends[0])]; }

 private:
  uint8_t Find(uint8_t junction) {
    while (joined_to_[junction] != junction) {
      junction = joined_to_[junction] = joined_to_[joined_to_[junction]];
    }
    return junction;
  }

  std::array<uint8_t, kMaxBoxes + 1> joined_to_;
  std::array<Region, kMaxBoxes + 1> regions_;
};

enum LinkKind { kInner, kDeadEnd, kReturning, kLooseChain, kLoop, kLinkKinds };

LinkKind KindOf(const Link& link) {
  if (link.is_loop) return kLoop;
  if (link.ends[0] == kNoJunction) return kLooseChain;
  if (link.ends[1] == kNoJunction) return kDeadEnd;
  return link.ends[0] == link.ends[1] ? kReturning : kInner;
}

// The other links that meet one end of a link.
struct Neighbours {
  Neighbours(const LinkGraph& graph, size_t link, uint8_t end) {
    if (end == kNoJunction) return;
    const LinkGraph::Junction& junction = graph.junctions[end];
    degree = junction.degree;
    const auto [first, last] = graph.links[link].ends;
    for (int side = 0; side < degree; ++side) {
      if (junction.links[side] == link) continue;
      const Link& other = graph.links[junction.links[side]];
      dead_ends += other.ends[1] == kNoJunction ? 1 : 0;
      boxes += other.boxes;
      parallel += std::minmax(first, last) == std::minmax(other.ends[0], other.ends[1]) ? 1 : 0;
    }
  }

  int degree = 0;
  int dead_ends = 0;
  int boxes = 0;
  int parallel = 0;
};

}  // namespace

Features::Features(const LinkGraph& graph) {
  const Totals totals(graph);
  const Count parity = {totals.parity, 2};
  Numbering numbering;
  of_position = {
      numbering.Next({parity, {totals.short_chains[0] % 2, 2}, {totals.short_chains[1] % 2, 2}}),
      numbering.Next({parity, {totals.long_chains, 4}, {totals.loops, 3}}),
      numbering.Next({{totals.worth_of_control + 8, 32}}),
      numbering.Next({{static_cast<int>(graph.links.size()) / 4, 20}}),
      numbering.Next({{totals.safe_links, 24}}),
      numbering.Next({{graph.open_boxes / 4, 16}}),
      numbering.Next({parity, {graph.open_boxes % 2, 2}})};

  Regions regions(graph);
  of_links.reserve(graph.links.size());
  for (size_t i = 0; i < graph.links.size(); ++i) {
    const Link& link = graph.links[i];
    const Neighbours first(graph, i, link.ends[0]);
    const Neighbours last(graph, i, link.ends[1]);
    const auto of_end = [](const Neighbours& end, Numbering& range) {
      return range.Next({{end.degree, 5}, {end.dead_ends, 4}, {end.boxes, 6}});
    };
    const Regions::Region& region = regions.Of(link);
    // The two ends share a range, since it is chance which is the first.
    Numbering ranges = numbering;
    Numbering range_of_ends = numbering;
    of_links.push_back({of_end(first, range_of_ends), of_end(last, ranges),
                        ranges.Next({parity, {KindOf(link), kLinkKinds}, {link.boxes, 16}}),
                        ranges.Next({parity,
                                     {region.links, 16},
                                     {(region.links + region.junctions) % 2, 2},
                                     {region.cycles, 3}}),
                        ranges.Next({{first.parallel, 2}})});
  }
}

}  // namespace pegbox::boxes
