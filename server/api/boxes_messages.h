// Converts between the contract's messages about Dots and Boxes and the engine's types.
#pragma once

#include <vector>

#include "pegbox/v1/boxes.pb.h"
#include "server/engine/boxes_tasks.h"

namespace pegbox::api {

// These check the request, and throw an Error that is placed at the field.
engine::PredictQuestion Read(const v1::PredictWinnerRequest& request);
std::vector<engine::PredictQuestion> Read(const v1::BatchPredictWinnersRequest& request);
engine::EvaluateQuestion Read(const v1::EvaluatePositionsRequest& request);
engine::ReviewQuestion Read(const v1::ReviewGameRequest& request);
engine::MoveQuestion Read(const v1::ChooseMoveRequest& request);

// Which lists an EvaluatePositionsResponse has besides the margins.
struct EvaluationLists {
  bool best_moves;
  bool solved;
};

void Write(const boxes::Game& game, const boxes::Prediction& prediction,
           v1::PredictWinnerResponse& response);
void Write(boxes::Rules rules, EvaluationLists lists,
           const std::vector<boxes::Evaluation>& evaluations,
           v1::EvaluatePositionsResponse& response);
void Write(const boxes::Position& start, const std::vector<boxes::ReviewedMove>& moves,
           v1::ReviewGameResponse& response);
void Write(const boxes::Position& position, boxes::Choice choice, v1::ChooseMoveResponse& response);

}  // namespace pegbox::api
