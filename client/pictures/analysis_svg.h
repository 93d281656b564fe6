// The picture of `pegbox analyze`: a position with its chains, its loops and each move's kind.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "client/pictures/boxes_words.h"
#include "server/games/boxes/formats/game_record.h"

namespace pegbox::pictures {

struct Analysis {
  // Sentences to go under the grid.
  std::string caption;
  std::optional<boxes::Edge> best_move = {};
  // The mover's final lead after each undrawn edge, or empty.
  std::map<boxes::Edge, LeadBounds> leads = {};
  // The mover's estimate after each edge whose lead is not proven.
  std::map<boxes::Edge, Estimate> estimates = {};
};

std::string AnalysisSvg(const formats::GameRecord& record, const Analysis& analysis);

}  // namespace pegbox::pictures
