#include "client/pictures/lead_chart.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "client/pictures/boxes.h"
#include "client/pictures/grid_painter.h"

namespace pegbox::pictures {
namespace {

constexpr std::string_view kBandColour = "#dbe3ee";
constexpr std::string_view kEstimateColour = "#7c3aed";

// The room around the plot, for the labels.
constexpr double kLeftRoom = 36;
constexpr double kTopRoom = 44;
constexpr double kBottomRoom = 52;

// The smallest round step that divides `range` into at most `parts`.
int RoundStep(int range, int parts) {
  for (const int step : {1, 2, 5, 10, 20}) {
    if (range <= step * parts) return step;
  }
  return 50;
}

// Turns a move's number and a lead into a spot. A lead of 0 is halfway up.
class Plot {
 public:
  Plot(const std::vector<LeadBounds>& leads, Spot top_left, Spot bottom_right)
      : moves_(static_cast<int>(leads.size()) - 1),
        top_left_(top_left),
        bottom_right_(bottom_right) {
    for (const LeadBounds& lead : leads) reach_ = std::max({reach_, lead.highest, -lead.lowest});
  }

  Spot At(double move, double lead) const {
    return {top_left_.x + (bottom_right_.x - top_left_.x) * move / moves_,
            top_left_.y + (bottom_right_.y - top_left_.y) * (reach_ - lead) / (2 * reach_)};
  }

  void PaintAxes(Svg& svg) const {
    const int lead_step = RoundStep(reach_, 4);
    for (int lead = -reach_ / lead_step * lead_step; lead <= reach_; lead += lead_step) {
      svg.Line(At(0, lead), At(moves_, lead), lead == 0 ? colour::kMuted : colour::kFaint, 1);
      svg.Text({top_left_.x - 8, At(0, lead).y}, Signed(lead), colour::kMuted, 11, Anchor::kEnd);
    }
    for (int move = 0; move <= moves_; move += RoundStep(moves_, 24)) {
      svg.Text({At(move, 0).x, bottom_right_.y + 24}, std::to_string(move), colour::kMuted, 11);
    }
    svg.Text({At(moves_ / 2.0, 0).x, bottom_right_.y + 40}, "moves played", colour::kMuted, 11);
  }

 private:
  int moves_;
  Spot top_left_;
  Spot bottom_right_;
  int reach_ = 1;  // The largest lead shown, for either player.
};

// Each unproven lead covers half a move on either side, so the band says nothing of its neighbours.
void PaintBand(const std::vector<LeadBounds>& leads, const Plot& plot, Svg& svg) {
  const auto last = static_cast<double>(leads.size() - 1);
  for (size_t move = 0; move < leads.size(); ++move) {
    std::vector<Spot> upper;
    std::vector<Spot> lower;
    for (; move < leads.size() && !leads[move].proven(); ++move) {
      for (const double offset : {-0.5, 0.5}) {
        const double x = std::clamp(static_cast<double>(move) + offset, 0.0, last);
        upper.push_back(plot.At(x, leads[move].highest));
        lower.push_back(plot.At(x, leads[move].lowest));
      }
    }
    if (upper.empty()) continue;
    upper.insert(upper.end(), lower.rbegin(), lower.rend());
    svg.Polygon(upper, kBandColour);
  }
}

void PaintProvenLine(const std::vector<LeadBounds>& leads, const Plot& plot, Svg& svg) {
  for (size_t move = 0; move < leads.size(); ++move) {
    std::vector<Spot> run;
    for (; move < leads.size() && leads[move].proven(); ++move) {
      run.push_back(plot.At(static_cast<double>(move), leads[move].lowest));
    }
    if (run.size() == 1) svg.Circle(run[0], 2.5, colour::kInk, "none");
    if (run.size() > 1) svg.Path(run, colour::kInk, 2.5);
  }
}

// It never joins the proven line. An estimate with no neighbour is a dot.
void PaintEstimatedLine(const GameReview& review, const Plot& plot, Svg& svg) {
  std::vector<Spot> run;
  for (const auto& [move, estimate] : review.estimates) {
    run.push_back(plot.At(static_cast<double>(move), estimate.lead));
    if (review.estimates.contains(move + 1)) continue;
    if (run.size() == 1) svg.Circle(run[0], 2.5, kEstimateColour, "none");
    if (run.size() > 1) svg.DashedPath(run, kEstimateColour, 2);
    run.clear();
  }
}

// Above the estimated line, as many as there is room for.
void PaintWinChances(const GameReview& review, const Plot& plot, Svg& svg) {
  constexpr double kChanceWidth = 40;
  double free_from = 0;
  for (const auto& [move, estimate] : review.estimates) {
    const Spot spot = plot.At(static_cast<double>(move), estimate.lead);
    if (spot.x < free_from) continue;
    svg.Text({spot.x, spot.y - 14}, WinChance(estimate), kEstimateColour, 10);
    free_from = spot.x + kChanceWidth;
  }
}

double LeadAt(const GameReview& review, size_t move) {
  const auto estimate = review.estimates.find(move);
  return estimate == review.estimates.end() ? review.leads[move].lowest : estimate->second.lead;
}

// A mistake of the first player lowers the line, so its number goes below. A number that would
// touch the one before it on the same side is left out.
void PaintMistakes(const GameReview& review, const Plot& plot, Svg& svg) {
  constexpr double kNumberWidth = 20;
  std::array<double, 2> free_from = {0, 0};
  for (const Mistake& mistake : review.mistakes) {
    const size_t move = mistake.index + 1;
    const Spot spot = plot.At(static_cast<double>(move), LeadAt(review, move));
    const bool first = mistake.player == boxes::Player::kFirst;
    const std::string_view ink = first ? colour::kFirst : colour::kSecond;
    mistake.chance_lost ? svg.Circle(spot, 4.5, colour::kWhite, ink)
                        : svg.Circle(spot, 4.5, ink, colour::kWhite);
    double& free = free_from[first ? 0 : 1];
    if (spot.x < free) continue;
    svg.Text({spot.x, spot.y + (first ? 11 : -12)}, std::to_string(move), ink, 10);
    free = spot.x + kNumberWidth;
  }
}

}  // namespace

void PaintLeadChart(const GameReview& review, Spot top_left, Spot bottom_right, Svg& svg) {
  assert(review.leads.size() > 1);
  const Plot plot(review.leads, {top_left.x + kLeftRoom, top_left.y + kTopRoom},
                  {bottom_right.x - 8, bottom_right.y - kBottomRoom});
  const std::array<KeyEntry, 4> key = {
      {{KeyEntry::Sample::kLine, colour::kInk, "A's final lead with best play"},
       {KeyEntry::Sample::kRibbon, kBandColour, "its bounds, where it is not proven"},
       {KeyEntry::Sample::kRibbon, colour::kFirst, "a mistake by A"},
       {KeyEntry::Sample::kRibbon, colour::kSecond, "a mistake by B"}}};
  PaintKey(key, {(top_left.x + bottom_right.x) / 2, top_left.y + 10}, svg);
  if (!review.estimates.empty()) {
    const std::array<KeyEntry, 1> estimate_key = {{{KeyEntry::Sample::kDashedLine, kEstimateColour,
                                                    "an estimate of that lead, with A's estimated "
                                                    "chance to win; a ring is a likely mistake"}}};
    PaintKey(estimate_key, {(top_left.x + bottom_right.x) / 2, top_left.y + 29}, svg);
  }
  PaintBand(review.leads, plot, svg);
  plot.PaintAxes(svg);
  PaintEstimatedLine(review, plot, svg);
  PaintWinChances(review, plot, svg);
  PaintProvenLine(review.leads, plot, svg);
  PaintMistakes(review, plot, svg);
}

}  // namespace pegbox::pictures
