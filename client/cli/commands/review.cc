// `pegbox review`: what each move of a game cost.
#include "client/cli/commands/review.h"
#include <algorithm>
#include "client/cli/commands/command.h"
#include "client/cli/connection/messages.h"
#include "client/cli/files/boxes_input.h"
#include "client/cli/files/files.h"
#include "client/cli/terminal/output.h"
#include "client/cli/terminal/retry_command.h"
#include "client/pictures/boxes.h"
#include "client/pictures/review_svg.h"
#include "server/base/files/output_file.h"
#include "server/base/text/scanner.h"
#include "server/games/boxes/rules/parts.h"

namespace pegbox::client {
namespace {

using boxes::Player;
using formats::GameRecord;
using pictures::LeadBounds;
using pictures::Mistake;
using text::Counted;
using Moves = google::protobuf::RepeatedPtrField<v1::MoveReview>;

constexpr size_t kTerminalColumns = 80;

constexpr char kReviewExamples[] = R"(Examples:
  pegbox review game.dbl
  pegbox review game.dbl --explain --svg review.svg
  pegbox review download.txt --game 3 --time-limit 30s
  echo 1-2 4-5 1-4 2-5 | pegbox review - --size 2x2 --rules classic)";

void AddReviewOptions(CLI::App& app, ReviewOptions& options) {
  AddInputFile(app, "FILE", "", options.boxes.file, "A saved game, or -")->required();
  AddSavedGameOptions(app, options.boxes, "FILE");
  AddTime(app, "--time-limit", options.time_limit,
          "How long to search; moves are solved from the last one backwards");
  AddDisplayOptions(app, options.display, "Draw each mistake, with its reason");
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
  bool has_estimates = false;
  for (const v1::MoveReview& move : moves) {
    const std::string_view player = formats::Name(PlayerOf(move));
    if (!move.solved()) {
      const auto estimate = ToEstimate(move.outlook());
      has_estimates = has_estimates || estimate.has_value();
      PrintLine(kRow, ++number, player, Pair(move.move()), "?", "",
                estimate ? "not reviewed; estimate " + Brief(*estimate) : "not reviewed");
      continue;
    }
    PrintLine(kRow, ++number, player, Pair(move.move()), move.boxes_lost(),
              move.boxes_lost() > 0 ? Pair(move.best_move()) : "",
              fmt::format("{} to {}{}", move.first_score(), move.second_score(),
                          move.changed_winner() ? "  changed the result" : ""));
  }
  Write("\n");
  if (has_estimates) {
    PrintLine("An estimate is not proven. It gives A's final lead, and A's chance to win.\n");
  }
}

std::string MoveRange(int first, int last) {
  if (first == last) return fmt::format("Move {} was", first);
  return fmt::format("Moves {} to {} were", first, last);
}

// The review works back from the last move, so what it missed is at the start.
int CountUnreviewed(const Moves& moves) {
  return static_cast<int>(std::ranges::count(moves, false, &v1::MoveReview::solved));
}

// Under the classic rule, a chain counts as one edge towards what the service will search.
bool IsTooLargeToSearch(const boxes::Position& position, int max_undrawn) {
  int size = position.UndrawnCount();
  if (position.rules == boxes::Rules::kClassic) {
    for (const boxes::Part& part : PartsOf(position)) size -= static_cast<int>(part.boxes.size());
  }
  return size > max_undrawn;
}

void PrintUnreviewed(const Moves& moves, const GameRecord& record, Connection& connection) {
  const int missed = CountUnreviewed(moves);
  if (missed == 0) return;
  const auto max_undrawn = static_cast<int>(connection.limits().max_undrawn_edges());
  int too_early = 0;
  for (boxes::Position position = record.start().position();
       too_early < missed && IsTooLargeToSearch(position, max_undrawn); ++too_early) {
    position.drawn.Add(record.moves()[too_early]);
  }
  if (too_early > 0) {
    PrintLine("{} not reviewed: over {} edges were undrawn.", MoveRange(1, too_early), max_undrawn);
  }
  if (missed > too_early) {
    PrintLine(
        "{} not reviewed: time ran out. A review stops at the shortest of\n"
        "`review --time-limit`, --timeout and a server's --max-solve-time.",
        MoveRange(too_early + 1, missed));
  }
}

std::vector<Mistake> MistakesOf(const Moves& moves, const boxes::Grid& grid) {
  std::vector<Mistake> mistakes;
  for (int index = 0; index < moves.size(); ++index) {
    const v1::MoveReview& move = moves[index];
    if (move.boxes_lost() == 0) continue;
    mistakes.push_back({static_cast<size_t>(index), PlayerOf(move), ToEdge(move.best_move(), grid),
                        move.boxes_lost(), move.changed_winner(), Printable(move.reason())});
  }
  return mistakes;
}

// A game is thrown by the last move that changed the result, since no later mistake undid it.
const Mistake* TurningPoint(const std::vector<Mistake>& mistakes) {
  const auto last = std::find_if(mistakes.rbegin(), mistakes.rend(),
                                 [](const Mistake& mistake) { return mistake.changed_winner; });
  return last == mistakes.rend() ? nullptr : &*last;
}

std::string WhatThrewTheGame(const std::vector<Mistake>& mistakes, const GameRecord& record) {
  const Mistake* const mistake = TurningPoint(mistakes);
  if (mistake == nullptr) return "No move that was reviewed changed the result.";
  return fmt::format("Move {} threw the game: the {} player drew {} instead of {}, which cost {}.",
                     mistake->index + 1, formats::Name(mistake->player),
                     formats::DotPair(record.grid(), record.moves()[mistake->index]),
                     formats::DotPair(record.grid(), mistake->better),
                     Counted(mistake->boxes_lost, "box", "boxes"));
}

std::string Totals(const Moves& moves, Player player) {
  int reviewed = 0;
  int mistakes = 0;
  int lost = 0;
  for (const v1::MoveReview& move : moves) {
    if (PlayerOf(move) != player || !move.solved()) continue;
    ++reviewed;
    mistakes += move.boxes_lost() > 0 ? 1 : 0;
    lost += move.boxes_lost();
  }
  return fmt::format("The {} player lost {}, by {} in {} reviewed.", formats::Name(player),
                     Counted(lost, "box", "boxes"), Counted(mistakes, "mistake", "mistakes"),
                     Counted(reviewed, "move", "moves"));
}

// All that is known with no search: either player may yet win every open box.
LeadBounds WidestBounds(const boxes::Game& game) {
  const int lead = game.scores().first - game.scores().second;
  const int open = game.position().OpenBoxes();
  return {lead - open, lead + open};
}

// The first player's final lead at the start, and after each move.
std::vector<LeadBounds> LeadsOf(const Moves& moves, const GameRecord& record) {
  boxes::Game game = record.start();
  std::vector<LeadBounds> leads = {WidestBounds(game)};
  for (int index = 0; index < moves.size(); ++index) {
    const v1::MoveReview& move = moves[index];
    game.Play(record.moves()[index]);
    if (move.solved()) {
      // A verdict also gives the lead before the move, which each box lost has changed by two.
      const int after = move.first_score() - move.second_score();
      const int before = after + (PlayerOf(move) == Player::kFirst ? 2 : -2) * move.boxes_lost();
      leads.back() = {before, before};
      leads.push_back({after, after});
    } else if (move.has_outlook()) {
      leads.push_back({move.outlook().lowest_lead(), move.outlook().highest_lead()});
    } else {
      leads.push_back(WidestBounds(game));
    }
  }
  return leads;
}

std::vector<std::string> Summary(const Moves& moves, const std::vector<Mistake>& mistakes,
                                 const GameRecord& record) {
  return {WhatThrewTheGame(mistakes, record), Totals(moves, Player::kFirst),
          Totals(moves, Player::kSecond)};
}

pictures::GameReview ForPicture(const Moves& moves, const std::vector<Mistake>& mistakes,
                                const GameRecord& record) {
  pictures::GameReview review = {LeadsOf(moves, record), mistakes,
                                 Summary(moves, mistakes, record)};
  for (int index = 0; index < moves.size(); ++index) {
    const auto estimate = ToEstimate(moves[index].outlook());
    if (estimate && !review.leads[index + 1].proven()) review.estimates[index + 1] = *estimate;
  }
  if (const int missed = CountUnreviewed(moves); missed > 0) {
    review.summary.push_back(fmt::format("{} not reviewed.", MoveRange(1, missed)));
  }
  return review;
}

void PrintMistakes(const std::vector<Mistake>& mistakes, const GameRecord& record) {
  if (mistakes.empty()) return;
  PrintLine(
      "In each mistake, X is the move and * a best one. C3 marks a box in a chain of\n"
      "three, and L4 a box in a loop of four.\n");
  for (const Mistake& mistake : mistakes) {
    PrintLine("{}. {}\n", Heading(record, mistake), Cost(mistake));
    Show(pictures::DrawMistake(record.After(mistake.index), record.moves()[mistake.index],
                               mistake.better));
    for (const std::string& line : pictures::Wrap(mistake.reason, kTerminalColumns))
      PrintLine("{}", line);
    Write("\n");
  }
}

// The move that threw the game is the one to try again, or else the dearest. This is advice and not
// a result, so it goes to standard error.
void SuggestRetry(const std::vector<Mistake>& mistakes, const GameRecord& record,
                  const BoxesInput& source, const Context& context) {
  if (mistakes.empty()) return;
  const Mistake* chosen = TurningPoint(mistakes);
  if (chosen == nullptr) chosen = &*std::ranges::max_element(mistakes, {}, &Mistake::boxes_lost);
  Note(fmt::format("to try move {} again, {}run:\n  {}", chosen->index + 1,
                   CanRetry(source, record) ? "" : "save the game as FILE and ",
                   RetryCommand(source, record, chosen->index, context.connection.options())));
}

// Every game is read before any is reviewed, so that a fault in the file prints no results.
std::vector<GameRecord> LoadGames(const ReviewOptions& options) {
  std::vector<GameRecord> games;
  const std::string& file = options.boxes.file.value();
  ParseGameOptions(options.boxes);  // A bad option is not the file's fault.
  NamingTheFile(file, [&] {
    ReadEachSavedGame(ReadText(file), options.boxes,
                      [&](const GameRecord& record, int64_t, int64_t count) {
                        if (options.display.svg && count > 1 && !options.boxes.game) {
                          throw formats::SeveralGames(count).At("--svg draws one game");
                        }
                        games.push_back(record);
                      });
  });
  if (std::ranges::all_of(games, [](const GameRecord& game) { return game.moves().empty(); })) {
    throw InvalidArgument(
        "the file holds a position but no moves to review; `pegbox predict --file` solves it, and "
        "`pegbox analyze --file` explains it");
  }
  return games;
}

int RunReview(const ReviewOptions& options, const Context& context) {
  CheckDisplay(options.display);
  const std::vector<GameRecord> games = LoadGames(options);
  ReviewOptions each = options;
  for (int64_t number = 1; const GameRecord& record : games) {
    if (games.size() > 1) each.boxes.game = number;
    if (games.size() > 1 && !context.json) {
      PrintLine("{}Game {} of {}\n", number > 1 ? "\n" : "", number, games.size());
    }
    if (!context.json) Show(pictures::DrawPosition(record));
    ShowReview(record, each, context);
    ++number;
  }
  return kExitSuccess;
}

const CommandRegistration kReview(
    {40, "review", "How many boxes each move of a Dots and Boxes game lost, and why",
     kReviewExamples},
    AddReviewOptions, RunReview);

}  // namespace

void ShowReview(const GameRecord& record, const ReviewOptions& options, const Context& context) {
  auto request = GameRequest<v1::ReviewGameRequest>(record);
  SetDuration(options.time_limit, *request.mutable_time_limit());
  const auto reply = context.connection.Call<v1::ReviewGameResponse>("ReviewGame", request);
  CheckReplySize(reply.moves_size(), request.moves_size());
  const Moves& moves = reply.moves();
  const std::vector<Mistake> mistakes = MistakesOf(moves, record.grid());
  if (context.json) {
    PrintJson(reply);
  } else {
    PrintMoves(moves);
    if (options.display.explain) PrintMistakes(mistakes, record);
    PrintUnreviewed(moves, record, context.connection);
    for (const std::string& line : Summary(moves, mistakes, record)) PrintLine("{}", line);
    SuggestRetry(mistakes, record, options.boxes, context);
  }
  if (options.display.svg) {
    WriteFile(*options.display.svg,
              pictures::ReviewSvg(record, ForPicture(moves, mistakes, record)));
  }
}

}  // namespace pegbox::client
