// The questions about Dots and Boxes, as tasks. The input has been checked.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/engine/engine.h"
#include "server/games/boxes/analysis/evaluate.h"
#include "server/games/boxes/analysis/predict.h"
#include "server/games/boxes/analysis/review.h"
#include "server/games/boxes/play/choose_move.h"

namespace pegbox::engine {

struct PredictQuestion {
  boxes::Game game;
  boxes::PredictOptions options = {};
};

// The answer, if a warm table has it. This costs much less than making a task.
std::optional<boxes::Prediction> LookUp(Engine& engine, const PredictQuestion& question);
Task<boxes::Prediction> Predict(Engine& engine, const PredictQuestion& question);

// The games may differ in grid and rule. The batch is sorted by its total.
Task<std::vector<boxes::Prediction>> PredictAll(Engine& engine,
                                                std::vector<PredictQuestion> questions);

struct EvaluateQuestion {
  boxes::Grid grid;
  boxes::Rules rules;
  std::vector<uint64_t> positions;
  bool with_best_moves = false;
  std::optional<Duration> time_limit = std::nullopt;
};

Task<std::vector<boxes::Evaluation>> Evaluate(Engine& engine, EvaluateQuestion question);

struct ReviewQuestion {
  boxes::Game start;
  std::vector<boxes::Edge> moves;
  Duration time_limit;
};

Task<std::vector<boxes::ReviewedMove>> Review(Engine& engine, const ReviewQuestion& question);

struct MoveQuestion {
  boxes::Position position;
  int strength;
  uint64_t seed;
  Duration time_limit;
};

Task<boxes::Choice> ChooseMove(Engine& engine, const MoveQuestion& question);

}  // namespace pegbox::engine
