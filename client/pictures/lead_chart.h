// The chart of a reviewed game: the first player's final lead under best play, move by move.
#pragma once

#include "client/pictures/review_svg.h"
#include "client/pictures/svg.h"

namespace pegbox::pictures {

// Paints the chart in the rectangle between two corners. A proven lead is a line. An unproven one
// is a band between its bounds, with a dashed line for its estimate. Each mistake is a dot in its
// player's colour, and each likely one a ring. The game must have at least one move.
void PaintLeadChart(const GameReview& review, Spot top_left, Spot bottom_right, Svg& svg);

}  // namespace pegbox::pictures
