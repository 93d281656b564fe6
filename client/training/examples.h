// The files of labelled positions that training reads. examples.py has the same two layouts.
#pragma once

#include <fstream>
#include <span>
#include <string>

#include "server/games/boxes/network/estimate.h"
#include "server/games/boxes/network/link_graph.h"

namespace pegbox::boxes {

inline constexpr Estimate kNoLabel = {-1, 0};

// Writes a record for each position to STEM.positions, and one for each of its links to STEM.links.
// Every failure throws std::ios::failure.
class ExampleWriter {
 public:
  explicit ExampleWriter(const std::string& stem);

  // Adds one position, labelled `of_position`. `lead` is the mover's lead in boxes won. `of_links`
  // has the label of the move that cuts each link, or kNoLabel.
  void Add(const LinkGraph& graph, int lead, bool is_exact, Estimate of_position,
           std::span<const Estimate> of_links);
  void Close();

 private:
  std::ofstream positions_;
  std::ofstream links_;
};

}  // namespace pegbox::boxes
