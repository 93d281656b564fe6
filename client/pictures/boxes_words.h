// The wording about Dots and Boxes that terminal output and SVG pictures both use.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/games/boxes/rules/move_kind.h"
#include "server/games/boxes/rules/parts.h"

namespace pegbox::pictures {

// Proven bounds on a final lead under best play.
struct LeadBounds {
  int lowest;
  int highest;

  bool proven() const { return lowest == highest; }
  // The other player's.
  LeadBounds Negated() const { return {-highest, -lowest}; }

  bool operator==(const LeadBounds&) const = default;
};

// "+3", or "-1..+5".
std::string Signed(LeadBounds lead);

// What the server expects of a final lead that is not proven. It is never shown without a word or
// a mark that calls it an estimate.
struct Estimate {
  double lead;
  // A draw counts half. It is exactly 0 or 1 only where the bounds prove who wins.
  double win_chance;

  // The other player's.
  Estimate Negated() const { return {-lead, 1 - win_chance}; }
};

// Makes the estimate to show beside `bounds` from a reply's `lead` and `win_chance`. Returns
// nothing if the lead is proven, or if either number is not finite.
std::optional<Estimate> EstimateWithin(LeadBounds bounds, double lead, double win_chance);

// These three format an estimate: the lead as "+1.4"; the chance as "63%", or ">99%" where it would
// round to a certainty; and both as "~+1.4, 63%".
std::string EstimatedLead(Estimate estimate);
std::string WinChance(Estimate estimate);
std::string Brief(Estimate estimate);
// "Estimate for the first player: a final lead of about +1.4, and 63% to win."
std::string Sentence(Estimate of_first_player);

// Such as "opens a loop", and the one character that stands for it on a grid.
std::string_view Name(boxes::MoveKind kind);
std::string_view Symbol(boxes::MoveKind kind);

// Such as "Chain lengths: 5, 3, 1 (4 times). Loop lengths: none. Safe edges: 2.".
std::string PartsSummary(const boxes::Position& position);

// Breaks a text at its line ends, and at spaces into lines of at most `columns`. A longer word gets
// a line to itself.
std::vector<std::string> Wrap(std::string_view text, size_t columns);

}  // namespace pegbox::pictures
