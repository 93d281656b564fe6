#include "client/training/examples.h"

#include <cstdint>

#include "server/games/boxes/network/features.h"

namespace pegbox::boxes {
namespace {

struct PositionRecord {
  Estimate label;
  Features::OfPosition features;
  uint8_t links;
  uint8_t attached_links;
  uint8_t junctions;
  uint8_t open_boxes;
  int8_t lead;
  bool is_exact;
};
static_assert(sizeof(PositionRecord) == 28);

struct LinkRecord {
  Estimate label;
  Features::OfLink features;
  std::array<uint8_t, 2> ends;
  int32_t points;
};
static_assert(sizeof(LinkRecord) == 24);

void Open(const std::string& path, std::ofstream& file) {
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
}

template <typename Record>
void Write(const Record& record, std::ofstream& file) {
  file.write(reinterpret_cast<const char*>(&record), sizeof record);
}

}  // namespace

ExampleWriter::ExampleWriter(const std::string& stem) {
  Open(stem + ".positions", positions_);
  Open(stem + ".links", links_);
}

void ExampleWriter::Add(const LinkGraph& graph, int lead, bool is_exact, Estimate of_position,
                        std::span<const Estimate> of_links) {
  const Features features(graph);
  Write(PositionRecord{of_position, features.of_position, static_cast<uint8_t>(graph.links.size()),
                       static_cast<uint8_t>(graph.AttachedLinks()),
                       static_cast<uint8_t>(graph.junctions.size()),
                       static_cast<uint8_t>(graph.open_boxes), static_cast<int8_t>(lead), is_exact},
        positions_);
  for (size_t i = 0; i < graph.links.size(); ++i) {
    const LinkGraph::Link& link = graph.links[i];
    Write(LinkRecord{of_links[i], features.of_links[i], link.ends, link.payoff.points}, links_);
  }
}

void ExampleWriter::Close() {
  positions_.close();
  links_.close();
}

}  // namespace pegbox::boxes
