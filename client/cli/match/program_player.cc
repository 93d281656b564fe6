#include "client/cli/match/program_player.h"

#include <cmath>

#include "server/base/quote.h"
#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

using formats::GameRecord;

std::string MoveRequest(const GameRecord& record, Seconds time, uint32_t seed) {
  const boxes::Game& game = record.now();
  // A game that an export resumes starts from a position, whose edges come first.
  std::vector<boxes::Edge> edges;
  for (const boxes::Edge edge : record.start().position().drawn) edges.push_back(edge);
  edges.insert(edges.end(), record.moves().begin(), record.moves().end());
  return fmt::format("move {} {} {} {} {} {} {}{}{}", game.grid().rows(), game.grid().columns(),
                     Name(game.rules()), game.scores().Of(game.to_move()),
                     game.scores().Of(Opponent(game.to_move())), std::llround(time.count() * 1000),
                     seed, edges.empty() ? "" : " ", formats::DotPairs(game.grid(), edges));
}

boxes::Edge ParseAnswer(std::string_view answer, boxes::Game game) {
  try {
    if (text::CountWords(answer, "-") != 2 || answer.starts_with('-')) {
      throw InvalidArgument("that is not an edge, such as 1-2");
    }
    text::Scanner dots(answer);
    const int64_t from = text::ParseNumber(dots.Word("-"), "a dot");
    const int64_t to = text::ParseNumber(dots.Word("-"), "a dot");
    const boxes::Edge edge = game.grid().EdgeBetween(from, to);
    game.Play(edge);
    return edge;
  } catch (const Error& error) {
    throw Forfeit(fmt::format("it answered {}: {}", Quote(answer), error.what()));
  }
}

std::string NextLine(ChildProcess& process, Seconds patience) {
  std::string line = process.ReadLine(patience);
  if (line.ends_with('\r')) line.pop_back();
  return std::string(text::Trim(line));
}

}  // namespace

ProgramPlayer::ProgramPlayer(const PlayerSpec& spec, const ProgramLimits& limits)
    : command_(spec.command), time_(spec.time), limits_(limits) {
  try {
    Start();
  } catch (const Forfeit& fault) {
    throw InvalidArgument(
        "{}; a program must first write the line \"ready\" and flush it, within --start-time",
        fault.what());
  }
}

ProgramPlayer::~ProgramPlayer() {
  if (process_) process_->AskToExit(limits_.grace);
}

void ProgramPlayer::Prepare() {
  if (process_) return;
  try {
    Start();
  } catch (const Forfeit& fault) {
    process_.reset();
    throw Forfeit(fmt::format("{}, when it was started again", fault.what()));
  }
}

boxes::Edge ProgramPlayer::Move(const GameRecord& record, uint32_t seed) {
  try {
    process_->CheckQuiet();
    process_->WriteLine(MoveRequest(record, time_, seed));
    return ParseAnswer(NextLine(*process_, time_ + limits_.grace), record.now());
  } catch (const Forfeit&) {
    process_.reset();
    throw;
  }
}

void ProgramPlayer::Start() {
  const std::string greeting = NextLine(process_.emplace(command_), limits_.start_time);
  if (greeting != "ready") throw Forfeit(fmt::format("it began with {}", Quote(greeting)));
}

}  // namespace pegbox::client
