// A game in progress: a position, the scores so far, and whose turn it is.
#pragma once

#include <cstdint>

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

enum class Player { kFirst, kSecond };

constexpr Player Opponent(Player player) {
  return player == Player::kFirst ? Player::kSecond : Player::kFirst;
}

enum class Winner { kFirst, kSecond, kDraw };

struct Scores {
  int first = 0;
  int second = 0;

  int& Of(Player player) { return player == Player::kFirst ? first : second; }
  int Of(Player player) const { return player == Player::kFirst ? first : second; }
  Winner winner() const {
    if (first == second) return Winner::kDraw;
    return first > second ? Winner::kFirst : Winner::kSecond;
  }

  bool operator==(const Scores&) const = default;
};

// What a game starts from, when that is not the empty grid.
struct Start {
  EdgeSet drawn;
  int64_t first_score = 0;
  int64_t second_score = 0;
  Player to_move = Player::kFirst;
  // The closed boxes count for nobody, and both scores are 0.
  bool ignore_closed_boxes = false;
};

// Illegal input throws an Error of kInvalidArgument, and leaves the game as it was.
class Game {
 public:
  // The empty grid, with the first player to move.
  Game(const Grid& grid, Rules rules);
  // Checks that the scores fit the closed boxes.
  Game(const Grid& grid, Rules rules, const Start& start);

  const Position& position() const { return position_; }
  const Grid& grid() const { return position_.grid; }
  Rules rules() const { return position_.rules; }
  Scores scores() const { return scores_; }
  // The mover's lead in the boxes already won.
  int LeadOfMover() const { return scores_.Of(to_move_) - scores_.Of(Opponent(to_move_)); }
  // Meaningless once the game is over.
  Player to_move() const { return to_move_; }
  bool IsOver() const { return open_boxes_ == 0; }

  // Draws an edge for the mover, and returns the boxes that it won. Checks that it is undrawn.
  int Play(Edge edge);

  // The final scores if the mover leads by `margin` in the boxes still open.
  Scores FinalScores(int margin) const;

 private:
  Position position_;
  Scores scores_;
  Player to_move_ = Player::kFirst;
  int open_boxes_;
};

}  // namespace pegbox::boxes
