#include "client/cli/match/match_game.h"

#include <random>

#include "client/cli/match/greedy_move.h"
#include "server/base/units.h"

namespace pegbox::client {
namespace {

using boxes::Player;

enum class Purpose { kOpening, kMoves };

// Matches with neighbouring seeds share no games, as they would with `seed + number`.
std::mt19937_64 RandomFor(Purpose purpose, int64_t seed, int64_t number) {
  std::seed_seq words = {static_cast<int64_t>(purpose), seed, seed >> 32, number};
  return std::mt19937_64(words);
}

// Games 1 and 2 share an opening, and so on. It ends early if no safe edge is left.
formats::GameRecord Opening(const MatchSetup& setup, int64_t number) {
  std::mt19937_64 random = RandomFor(Purpose::kOpening, setup.seed, (number + 1) / 2);
  formats::GameRecord record(setup.empty);
  while (std::ssize(record.moves()) < setup.opening_moves) {
    const boxes::Edge edge = GreedyMove(record.now().position(), random);
    if (record.now().position().BoxesOfferedBy(edge) > 0) break;
    record.Play(edge);
  }
  return record;
}

}  // namespace

std::optional<Seat> MatchGame::Winner() const {
  if (forfeit) return SeatOf(Opponent(forfeit->player));
  const boxes::Winner winner = record.now().scores().winner();
  if (winner == boxes::Winner::kDraw) return std::nullopt;
  return SeatOf(winner == boxes::Winner::kFirst ? Player::kFirst : Player::kSecond);
}

MatchGame PlayMatchGame(const MatchSetup& setup, int64_t number,
                        const std::array<MatchPlayer*, 2>& players) {
  MatchGame game = {number, Opening(setup, number)};
  game.opening_moves = game.record.moves().size();
  std::mt19937_64 random = RandomFor(Purpose::kMoves, setup.seed, number);
  Player asked = Player::kFirst;
  try {
    for (const Player player : {Player::kFirst, Player::kSecond}) {
      asked = player;
      players[game.SeatOf(asked)]->Prepare();
    }
    while (!game.record.now().IsOver()) {
      asked = game.record.now().to_move();
      const Seat seat = game.SeatOf(asked);
      const Clock::time_point start = Clock::now();
      game.record.Play(players[seat]->Move(game.record, static_cast<uint32_t>(random() >> 33)));
      game.time[seat] += Clock::now() - start;
      ++game.moves[seat];
    }
  } catch (const Forfeit& fault) {
    game.forfeit = {asked, fault.what()};
  }
  return game;
}

}  // namespace pegbox::client
