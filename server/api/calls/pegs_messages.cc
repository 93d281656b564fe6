#include "server/api/calls/pegs_messages.h"

namespace pegbox::api {

pegs::Shape ReadCustomShape(const v1::CustomShape& shape) {
  if (shape.lattice() == v1::LATTICE_UNSPECIFIED) {
    throw InvalidArgument("required (LATTICE_SQUARE, LATTICE_HEXAGONAL or LATTICE_DIAGONAL)")
        .InField("custom_shape.lattice");
  }
  pegs::Lattice lattice = pegs::Lattice::kSquare;
  if (shape.lattice() == v1::LATTICE_HEXAGONAL) lattice = pegs::Lattice::kHexagonal;
  if (shape.lattice() == v1::LATTICE_DIAGONAL) lattice = pegs::Lattice::kDiagonal;
  return ReadField("custom_shape.drawing",
                   [&] { return pegs::Shape::Drawn(lattice, shape.drawing()); });
}

void WriteShape(const pegs::Shape& shape, v1::CustomShape& message) {
  message.set_lattice(v1::LATTICE_SQUARE);
  if (shape.lattice() == pegs::Lattice::kHexagonal) message.set_lattice(v1::LATTICE_HEXAGONAL);
  if (shape.lattice() == pegs::Lattice::kDiagonal) message.set_lattice(v1::LATTICE_DIAGONAL);
  std::string& drawing = *message.mutable_drawing();
  pegs::Point pen = {0, 0};
  for (const pegs::Point point : shape.points()) {
    if (point.row > pen.row) pen.column = 0;
    drawing.append(point.row - pen.row, '\n').append(point.column - pen.column, ' ').append(1, '.');
    pen = {point.row, point.column + 1};
  }
}

void WriteMove(pegs::Move move, int points, v1::PegMove& message) {
  message.set_from_cell(Number(move.from));
  if (move.is_removal()) return;
  message.set_over_cell(Number(move.over));
  message.set_to_cell(Number(move.to));
  message.set_points(points);
}

}  // namespace pegbox::api
