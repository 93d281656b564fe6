#include "server/games/boxes/rules/grid.h"

#include <algorithm>
#include <bit>
#include <mutex>

#include "server/base/error.h"

namespace pegbox::boxes {

Grid::Grid(int64_t rows, int64_t columns) {
  if (std::min(rows, columns) < 1 || std::max(rows, columns) > kMaxGridSide) {
    throw InvalidArgument("a {0}x{1} grid is out of range (a size counts boxes, 1x1 to {2}x{2})",
                          rows, columns, kMaxGridSide);
  }
  rows_ = static_cast<int>(rows);
  columns_ = static_cast<int>(columns);
  incidence_ = &SharedIncidence();
}

const Grid::Incidence& Grid::SharedIncidence() const {
  static std::array<std::once_flag, kMaxBoxes> filled;
  static std::array<Incidence, kMaxBoxes> by_size;
  const int size = (rows_ - 1) * kMaxGridSide + columns_ - 1;
  Incidence& incidence = by_size[size];
  std::call_once(filled[size], [&] {
    incidence.boxes_of.fill({Box::kOutside, Box::kOutside});
    for (int box = 0; box < box_count(); ++box) {
      const int row = box / columns_;
      const int column = box % columns_;
      incidence.sides_of[box] = {Horizontal(row, column), Horizontal(row + 1, column),
                                 Vertical(row, column), Vertical(row, column + 1)};
      for (const Edge side : incidence.sides_of[box]) {
        auto& boxes = incidence.boxes_of[Index(side)];
        boxes[boxes[0] == Box::kOutside ? 0 : 1] = static_cast<Box>(box);
      }
    }
  });
  return incidence;
}

std::string Grid::Name() const { return fmt::format("{}x{}", rows_, columns_); }

Edge Grid::EdgeBetween(int64_t one_dot, int64_t other_dot) const {
  const auto refuse = [&](const std::string& fault) {
    return InvalidArgument("{} on a {} grid (dots are numbered 1 to {} by rows)", fault, Name(),
                           dot_count());
  };
  for (const int64_t dot : {one_dot, other_dot}) {
    if (dot < 1 || dot > dot_count()) throw refuse(fmt::format("dot {} does not exist", dot));
  }
  const auto low = static_cast<int>(std::min(one_dot, other_dot));
  const auto high = static_cast<int>(std::max(one_dot, other_dot));
  const int row = (low - 1) / (columns_ + 1);
  const int column = (low - 1) % (columns_ + 1);
  if (high == low + 1 && column < columns_) return Horizontal(row, column);
  if (high == low + columns_ + 1) return Vertical(row, column);
  throw refuse(fmt::format("dots {} and {} are not adjacent", one_dot, other_dot));
}

Edge Grid::EdgeNumbered(int64_t number) const {
  if (number < 0 || number >= edge_count()) {
    throw InvalidArgument("edge {} does not exist on a {} grid (edges are numbered 0 to {})",
                          number, Name(), edge_count() - 1);
  }
  return static_cast<Edge>(number);
}

EdgeSet Grid::EdgesOfMask(uint64_t mask) const {
  const auto width = static_cast<int>(std::bit_width(mask));
  if (width > edge_count()) {
    throw InvalidArgument("mask {} has bit {} set, but a {} grid has only edges 0 to {}", mask,
                          width - 1, Name(), edge_count() - 1);
  }
  return EdgeSet::FromMask(mask);
}

std::pair<int, int> Grid::DotsOf(Edge edge) const {
  if (IsHorizontal(edge)) {
    const int left = Index(edge) + Index(edge) / columns_ + 1;
    return {left, left + 1};
  }
  const int top = Index(edge) - horizontal_count() + 1;
  return {top, top + columns_ + 1};
}

}  // namespace pegbox::boxes
