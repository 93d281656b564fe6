#include <algorithm>

#include "client/pictures/boxes.h"
#include "client/pictures/svg.h"

namespace pegbox::pictures {
namespace {

constexpr double kBoxSide = 76;
constexpr double kMinWidth = 420;
constexpr double kTop = 92;
constexpr double kMargin = 40;

class GridPainter {
 public:
  GridPainter(const boxes::Grid& grid, double left, Svg& svg)
      : grid_(grid), left_(left), svg_(svg) {}

  void Owner(boxes::Box box, boxes::Player owner) {
    const bool first = owner == boxes::Player::kFirst;
    const Spot corner = SpotOf(grid_.DotsOf(grid_.SidesOf(box)[0]).first);
    svg_.Square(corner, kBoxSide, first ? "#dbeafe" : "#fee2e2");
    svg_.Text({corner.x + kBoxSide / 2, corner.y + kBoxSide / 2}, formats::Letter(owner),
              first ? "#1d4ed8" : "#b91c1c", 28);
  }

  void Edge(boxes::Edge edge, std::string_view colour, double thickness) {
    const auto [from, to] = grid_.DotsOf(edge);
    svg_.Line(SpotOf(from), SpotOf(to), colour, thickness);
  }

  void Lead(boxes::Edge edge, int lead, bool best) {
    const auto [from, to] = grid_.DotsOf(edge);
    const Spot middle = {(SpotOf(from).x + SpotOf(to).x) / 2, (SpotOf(from).y + SpotOf(to).y) / 2};
    svg_.Circle(middle, 15, best ? colour::kGood : colour::kWhite, "none");
    svg_.Text(middle, Signed(lead), best ? colour::kWhite : colour::kMuted, 13);
  }

  void Dot(int dot) {
    svg_.Circle(SpotOf(dot), 11, colour::kInk, "none");
    svg_.Text(SpotOf(dot), std::to_string(dot), colour::kWhite, 10);
  }

 private:
  Spot SpotOf(int dot) const {
    const int row = (dot - 1) / (grid_.columns() + 1);
    const int column = (dot - 1) % (grid_.columns() + 1);
    return {left_ + column * kBoxSide, kTop + row * kBoxSide};
  }

  const boxes::Grid& grid_;
  double left_;
  Svg& svg_;
};

}  // namespace

std::string PositionSvg(const formats::GameRecord& record, const Leads& leads,
                        std::string_view caption) {
  const boxes::Game& game = record.now();
  const boxes::Grid& grid = game.grid();
  const double width = std::max(kMinWidth, grid.columns() * kBoxSide + 2 * kMargin);
  const double caption_y = kTop + grid.rows() * kBoxSide + kMargin;
  Svg svg(width, caption_y + (leads.empty() ? 24 : 46), Title(game));
  svg.Text({width / 2, 48}, Standing(game), colour::kMuted, 13);

  GridPainter paint(grid, (width - grid.columns() * kBoxSide) / 2, svg);
  for (const auto& [box, owner] : record.owners()) paint.Owner(box, owner);
  for (const boxes::Edge edge : game.position().Undrawn()) paint.Edge(edge, colour::kFaint, 2);
  for (const boxes::Edge edge : game.position().drawn) paint.Edge(edge, colour::kInk, 6);
  for (const auto& [edge, lead] : leads) paint.Lead(edge, lead, lead == BestLead(leads));
  for (int dot = 1; dot <= grid.dot_count(); ++dot) paint.Dot(dot);

  svg.Text({width / 2, caption_y}, caption, colour::kInk, 14);
  if (!leads.empty()) {
    svg.Text({width / 2, caption_y + 22}, "On each edge: the mover's final lead after drawing it.",
             colour::kMuted, 12);
  }
  return svg.Finish();
}

}  // namespace pegbox::pictures
