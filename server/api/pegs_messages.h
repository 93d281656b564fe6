// Converts between the contract's messages about pegs and the engine's types.
#pragma once

#include <vector>

#include "pegbox/v1/pegs.pb.h"
#include "server/engine/pegs_tasks.h"

namespace pegbox::api {

// These check the request, and throw an Error that is placed at the field.
engine::BoardQuestion Read(const v1::ScoreBoardRequest& request, const engine::WeightSets& sets);
engine::BoardsQuestion Read(const v1::BatchScoreBoardsRequest& request,
                            const engine::WeightSets& sets);

void Write(const pegs::Game& game, const engine::BoardAnswer& answer,
           v1::ScoreBoardResponse& response);
void Write(pegs::Rules rules, const std::vector<int>& scores,
           v1::BatchScoreBoardsResponse& response);

}  // namespace pegbox::api
