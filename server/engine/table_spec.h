// Identifies a table (the precomputed values of a game's positions) of either game, and builds it.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "server/base/worker.h"
#include "server/engine/table_handle.h"
#include "server/games/boxes/rules/position.h"
#include "server/games/pegs/rules/game.h"

namespace pegbox::engine {

// The named lists of peg weights that the server loaded with --weight-set.
using WeightSets = std::map<std::string, pegs::Weights, std::less<>>;

// Throws an Error of kNotFound that lists the known names.
const pegs::Weights& FindWeightSet(const WeightSets& sets, std::string_view name);

// The empty grid of a name such as "3x4-classic", or nothing for a name of another form. Throws an
// Error for a size that no grid has.
std::optional<boxes::Position> ParseBoxesTableName(std::string_view name);

class TableSpec {
 public:
  // Selects the pegs::WinTable of a puzzle, instead of a table of scores.
  struct WinsOf {
    pegs::Game puzzle;
  };

  explicit TableSpec(WinsOf wins) : game_(std::move(wins)) {}
  TableSpec(const boxes::Grid& grid, boxes::Rules rules) : game_(boxes::Position{grid, rules}) {}
  explicit TableSpec(pegs::Game game) : game_(std::move(game)) {}

  // Reads a name such as "3x4-classic", "english33-central" or "triangle21-jumps-only:NAME", where
  // NAME is one of `weight_sets`. Throws an Error that shows the form expected.
  static TableSpec Named(std::string_view name, const WeightSets& weight_sets);

  // The cache key, which is equal for two specs exactly when one table serves both.
  std::string Key() const;
  // The memory that the table needs, or nothing when no machine could hold it.
  std::optional<size_t> Bytes() const;
  // Computes the table. Every table in the engine comes from here. Bytes() must have a value.
  TableHandle Load(Worker& worker) const;

 private:
  std::variant<boxes::Position, pegs::Game, WinsOf> game_;
};

}  // namespace pegbox::engine
