#include "client/cli/export/jobs/played_games.h"

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "client/cli/export/jobs/export_job.h"
#include "client/cli/match/make_player.h"

namespace pegbox::client {
namespace {

// Thread-safe.
class PlayedGames {
 public:
  PlayedGames(const SampleSpec& sample, PlayerSpec player, bool every_move, Connection& connection)
      : sample_(sample),
        player_(std::move(player)),
        every_move_(every_move),
        own_connection_(ConnectionOptionsOf(player_, connection.options())),
        connection_(player_.server ? own_connection_ : connection) {}

  uint64_t rows_per_game() const {
    return every_move_ ? sample_.undrawn.most - sample_.undrawn.least + 1 : 1;
  }

  Ply At(uint64_t index) {
    const uint64_t number = index / rows_per_game();
    const size_t row = index % rows_per_game();
    Stretch& stretch = StretchOf(number);
    const std::lock_guard lock(stretch.mutex);
    if (!stretch.start || (every_move_ && stretch.moves.size() <= row)) PlayOn(number, stretch);
    Ply ply = {static_cast<int64_t>(number + 1), stretch.start.value(), std::nullopt};
    for (size_t i = 0; i < row; ++i) ply.game.Play(stretch.moves[i]);
    if (row < stretch.moves.size()) ply.move = stretch.moves[row];
    return ply;
  }

  // The caller then compares the row with At(), which shows whether it follows from the one before.
  bool Adopt(uint64_t index, const RowLayout& layout, std::string_view text) {
    const uint64_t number = index / rows_per_game();
    const size_t row = index % rows_per_game();
    const std::optional<Ply> ply = ReadPly(layout, sample_.empty, text);
    if (!ply ||
        ply->game.position().UndrawnCount() != FirstUndrawn(number) - static_cast<int64_t>(row))
      return false;
    if (every_move_ && ply->move.has_value() == ply->game.IsOver()) return false;
    Stretch& stretch = StretchOf(number);
    const std::lock_guard lock(stretch.mutex);
    if (row == 0 && !stretch.start) stretch.start = ply->game;
    if (!stretch.start || row > stretch.moves.size()) return false;
    if (row < stretch.moves.size() || !ply->move) return true;
    boxes::Game game = *stretch.start;
    for (const boxes::Edge move : stretch.moves) game.Play(move);
    if (game.position() != ply->game.position()) return false;
    stretch.moves.push_back(*ply->move);
    return true;
  }

 private:
  // The part of a game that has rows: its first position, and the moves known from there.
  struct Stretch {
    std::mutex mutex;
    std::optional<boxes::Game> start;
    std::vector<boxes::Edge> moves;
  };

  Stretch& StretchOf(uint64_t number) {
    const std::lock_guard lock(mutex_);
    return stretches_[number];
  }

  int64_t FirstUndrawn(uint64_t number) const {
    std::mt19937_64 random = sample_.RandomFor(number);
    return every_move_ ? sample_.undrawn.most : sample_.ChooseUndrawn(random);
  }

  // Plays the game to the end of its stretch, from the empty grid or from where an earlier run left
  // it.
  void PlayOn(uint64_t number, Stretch& stretch) {
    const int64_t first_undrawn = FirstUndrawn(number);
    const int64_t last_undrawn =
        every_move_ ? std::max<int64_t>(0, sample_.undrawn.least - 1) : first_undrawn;
    formats::GameRecord record(
        stretch.start.value_or(boxes::Game(sample_.empty.grid, sample_.empty.rules)));
    for (const boxes::Edge move : stretch.moves) record.Play(move);
    std::mt19937_64 random = sample_.RandomFor(number);
    random.discard(1 + record.now().position().drawn.size());
    try {
      while (record.now().position().UndrawnCount() > last_undrawn) {
        record.Play(PlayerOfThisThread().Move(record, static_cast<uint32_t>(random() >> 33)));
      }
    } catch (const Forfeit& fault) {
      throw std::runtime_error(
          fmt::format("the player failed in game {}: {}", number + 1, fault.what()));
    }
    const int64_t before = record.start().position().UndrawnCount() - first_undrawn;
    stretch.start = record.After(before).now();
    stretch.moves.assign(record.moves().begin() + before, record.moves().end());
  }

  // A program plays one game at a time, and must end before the thread that started it. A process
  // has only one export.
  MatchPlayer& PlayerOfThisThread() {
    thread_local std::unique_ptr<MatchPlayer> player;
    if (!player) player = Naming("--player", [&] { return MakePlayer(player_, {}, connection_); });
    player->Prepare();
    return *player;
  }

  const SampleSpec sample_;
  const PlayerSpec player_;
  const bool every_move_;
  Connection own_connection_;
  Connection& connection_;
  std::mutex mutex_;
  std::unordered_map<uint64_t, Stretch> stretches_;  // By game, from 0.
};

}  // namespace

PositionSource PlayedSample(const SampleSpec& sample, const PlayerSpec& player, bool every_move,
                            Connection& connection) {
  if (player.networks)
    throw InvalidArgument("--player takes no networks=; give --networks to the command");
  const auto games = std::make_shared<PlayedGames>(sample, player, every_move, connection);
  PositionSource source = {
      .description = fmt::format("{}{}, played by {}", sample.Description(),
                                 every_move ? ", every move" : "", player.name),
      .count = sample.count * games->rows_per_game(),
      .most_edges = sample.empty.grid.edge_count(),
      .at = [games](uint64_t index) { return games->At(index).game.position(); }};
  if (source.count > uint64_t{1} << kMaxTableBits)
    throw InvalidArgument("these games have {} positions, and an export takes at most 2^{}",
                          source.count, kMaxTableBits);
  if (every_move) source.ply_at = [games](uint64_t index) { return games->At(index); };
  if (player.kind == PlayerSpec::Kind::kGreedy) return source;
  source.adopt = [games](uint64_t index, const RowLayout& layout, std::string_view row) {
    return games->Adopt(index, layout, row);
  };
  source.rows_per_game = games->rows_per_game();
  return source;
}

}  // namespace pegbox::client
