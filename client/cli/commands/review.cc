// `pegbox review`: what each move of a game cost.
#include "client/cli/commands/review.h"
#include <algorithm>
#include "client/cli/boxes_input.h"
#include "client/cli/messages.h"
#include "client/cli/output.h"
#include "client/pictures/boxes.h"
#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

using boxes::Player;
using formats::GameRecord;
using text::Counted;
using Moves = google::protobuf::RepeatedPtrField<v1::MoveReview>;

// The service solves no position with more undrawn edges.
constexpr int kMaxUndrawn = 64;

constexpr char kReviewExamples[] = R"(Examples:
  pegbox review game.dbl
  pegbox review download.txt --game 3 --time-limit 30s
  echo 1-2 4-5 1-4 2-5 | pegbox review - --size 2x2 --rules classic)";

struct ReviewOptions {
  BoxesInput boxes;
  Seconds time_limit = kDefaultReviewTime;
};

void AddReviewOptions(OptionList& list, ReviewOptions& options) {
  list.AddInputFile("FILE", "", options.boxes.file, "A saved game, or -");
  AddSavedGameOptions(list, options.boxes, "FILE");
  list.AddTime("--time-limit", options.time_limit, "How long to work back from the end");
  list.Require("FILE");
}

Player PlayerOf(const v1::MoveReview& move) {
  return move.player() == v1::PLAYER_FIRST ? Player::kFirst : Player::kSecond;
}

std::string Pair(const v1::Edge& edge) {
  return fmt::format("{}-{}", edge.from_dot(), edge.to_dot());
}

void PrintMoves(const Moves& moves) {
  static constexpr std::string_view kRow = "{:>4}  {:<6}  {:<7}  {:>4}  {:<7}  {}";
  PrintLine(kRow, "Move", "Player", "Edge", "Lost", "Better", "Best play ends (A to B)");
  int number = 0;
  for (const v1::MoveReview& move : moves) {
    const std::string_view player = formats::Name(PlayerOf(move));
    if (!move.solved()) {
      PrintLine(kRow, ++number, player, Pair(move.move()), "?", "", "not reviewed");
      continue;
    }
    PrintLine(kRow, ++number, player, Pair(move.move()), move.boxes_lost(),
              move.boxes_lost() > 0 ? Pair(move.best_move()) : "",
              fmt::format("{} to {}{}", move.first_score(), move.second_score(),
                          move.changed_winner() ? "  changed the result" : ""));
  }
  Write("\n");
}

std::string MoveRange(int first, int last) {
  if (first == last) return fmt::format("Move {} was", first);
  return fmt::format("Moves {} to {} were", first, last);
}

// The review works back from the last move, so what it missed is at the start.
void PrintUnreviewed(const Moves& moves, const boxes::Game& start) {
  const auto missed = static_cast<int>(std::ranges::count(moves, false, &v1::MoveReview::solved));
  const int too_early = std::clamp(start.position().UndrawnCount() - kMaxUndrawn, 0, missed);
  if (too_early > 0) {
    PrintLine("{} not reviewed: over {} edges were undrawn.", MoveRange(1, too_early), kMaxUndrawn);
  }
  if (missed > too_early) {
    PrintLine(
        "{} not reviewed: time ran out. A review stops at the shortest of\n"
        "`review --time-limit`, --timeout and a server's --max-solve-time.",
        MoveRange(too_early + 1, missed));
  }
}

// A game is thrown by the last move that changed the result, since no later mistake undid it.
void PrintTurningPoint(const Moves& moves) {
  for (int index = moves.size() - 1; index >= 0; --index) {
    const v1::MoveReview& move = moves[index];
    if (!move.changed_winner()) continue;
    PrintLine("Move {} threw the game: the {} player drew {} instead of {}, which cost {}.",
              index + 1, formats::Name(PlayerOf(move)), Pair(move.move()), Pair(move.best_move()),
              Counted(move.boxes_lost(), "box", "boxes"));
    return;
  }
  PrintLine("No move that was reviewed changed the result.");
}

void PrintTotals(const Moves& moves, Player player) {
  int reviewed = 0;
  int mistakes = 0;
  int lost = 0;
  for (const v1::MoveReview& move : moves) {
    if (PlayerOf(move) != player || !move.solved()) continue;
    ++reviewed;
    mistakes += move.boxes_lost() > 0 ? 1 : 0;
    lost += move.boxes_lost();
  }
  PrintLine("The {} player lost {}, by {} in {} reviewed.", formats::Name(player),
            Counted(lost, "box", "boxes"), Counted(mistakes, "mistake", "mistakes"),
            Counted(reviewed, "move", "moves"));
}

int RunReview(const ReviewOptions& options, const Context& context) {
  const GameRecord record = LoadGame(options.boxes);
  if (record.moves().empty()) {
    throw InvalidArgument(
        "the file holds a position but no moves to review; `pegbox predict --file` solves it");
  }
  if (!context.json) Show(pictures::DrawPosition(record));
  ShowReview(record, options.time_limit, context);
  return kExitSuccess;
}

const CommandRegistration kReview({40, "review", "What each move of a game cost", kReviewExamples},
                                  AddReviewOptions, RunReview);

}  // namespace

void ShowReview(const GameRecord& record, Seconds time_limit, const Context& context) {
  auto request = GameRequest<v1::ReviewGameRequest>(record);
  SetDuration(time_limit, *request.mutable_time_limit());
  const auto reply = context.connection.Call<v1::ReviewGameResponse>("ReviewGame", request);
  if (context.json) return PrintJson(reply);
  PrintMoves(reply.moves());
  PrintUnreviewed(reply.moves(), record.start());
  PrintTurningPoint(reply.moves());
  PrintTotals(reply.moves(), Player::kFirst);
  PrintTotals(reply.moves(), Player::kSecond);
}

}  // namespace pegbox::client
