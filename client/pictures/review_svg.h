// The picture of `pegbox review`: a chart of the game, and each mistake with its reason.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/pictures/boxes_words.h"
#include "server/games/boxes/formats/game_record.h"

namespace pegbox::pictures {

// A proven mistake, or a likely one.
struct Mistake {
  // How many moves came before it.
  size_t index;
  boxes::Player player;
  boxes::Edge better;
  int boxes_lost;
  bool changed_winner;
  std::string reason;
  // Set for a likely mistake only, which has none of the last three: the estimated fall in its
  // player's chance to win.
  std::optional<double> chance_lost = std::nullopt;
};

struct GameReview {
  // The first player's final lead at the start, and then after each move.
  std::vector<LeadBounds> leads;
  std::vector<Mistake> mistakes;
  // Sentences to go above the chart.
  std::vector<std::string> summary;
  // The first player's estimates, keyed by the index in `leads` of each unproven lead.
  std::map<size_t, Estimate> estimates = {};
};

// "Move 11: A drew 7-8 instead of 5-8", and "It cost 2 boxes." or "Likely mistake (an estimate):
// about 40 points."
std::string Heading(const formats::GameRecord& record, const Mistake& mistake);
std::string Cost(const Mistake& mistake);
// "about 40 points", for a fall in chance of 0.4.
std::string PointsOfChance(double chance_lost);

std::string ReviewSvg(const formats::GameRecord& record, const GameReview& review);

}  // namespace pegbox::pictures
