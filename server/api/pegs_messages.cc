#include "server/api/pegs_messages.h"

namespace pegbox::api {

pegs::Shape ReadCustomShape(const v1::CustomShape& shape) {
  if (shape.lattice() == v1::LATTICE_UNSPECIFIED) {
    throw InvalidArgument(
        "custom_shape.lattice: required (LATTICE_SQUARE, LATTICE_HEXAGONAL or LATTICE_DIAGONAL)");
  }
  pegs::Lattice lattice = pegs::Lattice::kSquare;
  if (shape.lattice() == v1::LATTICE_HEXAGONAL) lattice = pegs::Lattice::kHexagonal;
  if (shape.lattice() == v1::LATTICE_DIAGONAL) lattice = pegs::Lattice::kDiagonal;
  return ReadField("custom_shape.drawing",
                   [&] { return pegs::Shape::Drawn(lattice, shape.drawing()); });
}

void WriteMove(pegs::Move move, int points, v1::PegMove& message) {
  message.set_from_cell(Number(move.from));
  if (move.is_removal()) return;
  message.set_over_cell(Number(move.over));
  message.set_to_cell(Number(move.to));
  message.set_points(points);
}

}  // namespace pegbox::api
