// Random requests, and the random choices that they are made of.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "pegbox/v1/boxes.pb.h"
#include "pegbox/v1/pegs.pb.h"
#include "tests/reference/plain_boxes.h"

namespace pegbox::load {

inline constexpr int kHexCells = 19;
inline constexpr int kFullMaskBatch = 100'000;
inline constexpr int kFullGameBatch = 1'000;

class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  // Both ends are included.
  int Between(int low, int high) { return std::uniform_int_distribution(low, high)(engine_); }
  bool Flip() { return Between(0, 1) == 1; }
  uint64_t Mask(int bits) { return engine_() >> (64 - bits); }
  std::vector<int> Weights(int cells);
  // The numbers below `count`.
  std::vector<int> Shuffled(int count);

 private:
  std::mt19937_64 engine_;
};

// A mask as the `board` of a request.
std::string BoardText(uint64_t board, int cells);

// A full hex19 board with weights that no server has seen.
v1::ScoreBoardRequest NewWeights(Random& random);

// A game as the reference holds it, and as a request.
struct Game {
  plain::BoxesGame plain;
  v1::PredictWinnerRequest request;
};

// Played until `undrawn` edges are left. Like people, its players offer no box while they can.
Game RandomGame(Random& random, int rows, int columns, bool classic, int undrawn);

// A 5x5 game of four moves, which no search finishes.
v1::PredictWinnerRequest Opening(Random& random);

// Gives a request the grid and the rule of a game.
template <typename Request>
Request OnGridOf(const v1::PredictWinnerRequest& game) {
  Request request;
  request.set_rows(game.rows());
  request.set_columns(game.columns());
  request.set_rules(game.rules());
  return request;
}

}  // namespace pegbox::load
