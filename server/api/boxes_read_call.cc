// ReadGame: the command's readers of saved games, as a call.
#include <algorithm>
#include <array>
#include <utility>

#include "server/api/boxes_messages.h"
#include "server/api/limits.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/base/text/decode.h"
#include "server/games/boxes/formats/saved_game.h"

namespace pegbox::api {
namespace {

using formats::GameFormat;
using formats::GameOptions;
using formats::GameRecord;

// The readers hold the text decoded and folded, and a list of its moves.
constexpr size_t kMostGrowthInReading = 16;

// The readers' advice names the command's options. What Quote() has enclosed is the user's text,
// and stays as it is.
std::string WithFieldNames(std::string_view message) {
  using Renaming = std::pair<std::string_view, std::string_view>;
  static constexpr std::array<Renaming, 7> kFields = {{{"no --size was given", "no size was given"},
                                                       {"--size needs", "rows and columns need"},
                                                       {"--size", "rows and columns"},
                                                       {"--rules", "rules"},
                                                       {"--to-move", "to_move"},
                                                       {"--format", "format"},
                                                       {"--game", "game"}}};
  std::string renamed;
  for (bool is_quoted = false; !message.empty();) {
    const auto* const field = std::ranges::find_if(
        kFields, [&](const Renaming& each) { return message.starts_with(each.first); });
    const bool renames = !is_quoted && field != kFields.end();
    const size_t escape = is_quoted && message.starts_with('\\') ? 2 : 1;
    const std::string_view taken = renames ? field->first : message.substr(0, escape);
    renamed += renames ? field->second : taken;
    is_quoted = is_quoted != (taken == "\"");
    message.remove_prefix(taken.size());
  }
  return renamed;
}

GameOptions ReadOptions(const v1::ReadGameRequest& request) {
  GameOptions options = {.grid = ReadSize(request), .format_is_named = !request.format().empty()};
  if (request.rules() != v1::BOXES_RULES_UNSPECIFIED) options.rules = ReadRules(request.rules());
  if (request.to_move() != v1::PLAYER_UNSPECIFIED) options.to_move = ReadPlayer(request.to_move());
  if (request.game() != 0) options.game = request.game();
  return options;
}

void WriteStart(const GameRecord& record, v1::ReadGameResponse& response) {
  const boxes::Game& start = record.start();
  v1::StartPosition& message = *response.mutable_start();
  for (const boxes::Edge edge : start.position().drawn) {
    WriteEdge(record.grid(), edge, *message.add_edges());
  }
  WriteScores(start.scores(), message);
  message.set_to_move(ToMessage(start.to_move()));
  message.set_ignore_closed_boxes(formats::UnownedBoxes(start) > 0);
  const GameRecord before_moves = record.After(0);
  for (const auto& [box, owner] : before_moves.owners()) {
    const bool is_first = owner == boxes::Player::kFirst;
    (is_first ? response.mutable_first_boxes() : response.mutable_second_boxes())
        ->Add(Index(box) + 1);
  }
}

// `named` is null if the content is to decide.
v1::ReadGameResponse Read(const std::string& text, const GameFormat* named, GameOptions options) {
  std::vector<size_t> games_found;
  options.games_found = &games_found;
  const GameFormat& format = named != nullptr ? *named : RecogniseFormat(text, options);
  const GameRecord record = ReadField(fmt::format("read as {}", format.description),
                                      [&] { return formats::ReadGame(text, format, options); });
  v1::ReadGameResponse response;
  response.set_rows(record.grid().rows());
  response.set_columns(record.grid().columns());
  response.set_rules(ToMessage(record.start().rules()));
  if (!record.StartsOnEmptyGrid()) WriteStart(record, response);
  for (const boxes::Edge edge : record.moves())
    WriteEdge(record.grid(), edge, *response.add_moves());
  response.set_format(std::string(format.name));
  const size_t games = std::max<size_t>(games_found.size(), 1);
  response.set_game_count(static_cast<uint32_t>(games));
  if (games > 1 && !options.game) {
    response.add_notices(fmt::format("it holds {} games, and this is the first", games));
  }
  for (const std::string& notice : NoticesOf(format, record)) {
    response.add_notices(WithFieldNames(notice));
  }
  return response;
}

engine::Task ReadSavedGame(engine::Engine& engine, const v1::ReadGameRequest& request) {
  if (!request.text().empty() && !request.data().empty()) {
    throw InvalidArgument("text and data: give only one");
  }
  if (request.text().empty() && request.data().empty()) {
    throw InvalidArgument("text or data: it is empty");
  }
  const std::string_view field = request.data().empty() ? "text" : "data";
  const std::string& bytes = request.data().empty() ? request.text() : request.data();
  if (bytes.size() > kMaxSavedGameBytes) {
    throw InvalidArgument("{}: a saved game takes at most 1 MiB, and this one has {} bytes", field,
                          bytes.size());
  }
  const GameFormat* const named = request.format().empty() ? nullptr : ReadField("format", [&] {
    return &formats::FormatNamed(request.format());
  });
  const auto read = [&engine, field, bytes, named,
                     options = ReadOptions(request)](engine::Job& job) {
    job.Checkpoint();
    engine::MemoryPool& pool = engine.queue(engine::WorkClass::kShort).pool();
    engine::MemoryReservation memory(pool, job);
    memory.Reserve(std::min(bytes.size() * kMostGrowthInReading, pool.capacity()));
    try {
      return Read(text::Decode(bytes), named, options).SerializeAsString();
    } catch (const Error& error) {
      throw Error(error.code(), WithFieldNames(error.what())).At(field);
    }
  };
  return {engine::WorkClass::kShort, bytes.size(), read};
}

}  // namespace

std::vector<Method> ReadingMethods() {
  return {{"ReadGame", ParseAnd<v1::ReadGameRequest, ReadSavedGame>, Method::Kind::kBatch}};
}

}  // namespace pegbox::api
