// The calls about the server itself.
#include <random>

#include "pegbox/v1/solver_service.pb.h"
#include "server/api/calls/pegs_messages.h"
#include "server/api/fields.h"
#include "server/api/limits.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/base/quote.h"
#include "server/base/vector_target.h"
#include "server/games/boxes/analysis/estimate_position.h"
#include "server/games/boxes/analysis/limits.h"
#include "server/games/boxes/bot/skill_parameters.h"
#include "server/games/boxes/table/file/table_file.h"
#include "server/games/pegs/rules/drawing.h"

namespace pegbox::api {
namespace {

void WriteLimits(const engine::Options& options, v1::Limits& limits) {
  limits.set_max_batch_masks(kMaxBatchMasks);
  limits.set_max_batch_requests(kMaxBatchRequests);
  limits.set_max_cells(pegs::kMaxCells);
  limits.set_max_weight(pegs::kMaxWeight);
  limits.set_max_grid_side(boxes::kMaxGridSide);
  limits.set_max_undrawn_edges(boxes::kMaxUndrawn);
  limits.set_max_links(boxes::kMaxLinks);
  limits.set_max_skill(boxes::kMaxSkill);
  limits.set_max_visits(boxes::kMaxVisits);
  limits.set_max_saved_game_bytes(kMaxSavedGameBytes);
  limits.set_max_message_bytes(kMaxMessageBytes);
  limits.set_memory_bytes(options.memory_bytes);
  limits.set_threads(options.threads);
  WriteDuration(options.max_solve_time, *limits.mutable_max_solve_time());
}

std::string ServerInfo(const engine::Engine& engine) {
  v1::GetServerInfoResponse info;
  info.set_version(PEGBOX_VERSION);
  static const std::string replica_id =
      fmt::format("{:08x}{:08x}", std::random_device()(), std::random_device()());
  info.set_replica_id(replica_id);
  info.set_instruction_set(VectorTargetInUse());
  for (const engine::WarmTable& table : engine.warm_tables().list()) {
    v1::WarmTable& message = *info.add_warm_tables();
    message.set_name(table.name);
    message.set_bytes(table.bytes);
  }
  for (const boxes::TableFile* file : engine.table_files().list()) {
    v1::TableFile& message = *info.add_table_files();
    const std::string& name = file->file_name();
    message.set_name(file->header().Name());
    message.set_file(IsPrintable(name) ? name : QuotePath(name));  // It must be UTF-8.
    message.set_max_drawn_edges(file->header().extent.MaxDrawnEdges());
    message.set_bytes(file->bytes());
  }
  for (const auto& [name, weights] : engine.options().weight_sets) {
    v1::WeightSet& message = *info.add_weight_sets();
    message.set_name(name);
    for (const int32_t weight : weights.values()) message.add_weights(weight);
  }
  for (const std::string& name : pegs::Shape::Names()) {
    info.add_shapes(name);
    if (name == "squareRxC") continue;
    v1::NamedShape& message = *info.add_named_shapes();
    message.set_name(name);
    WriteShape(pegs::Shape::Named(name), *message.mutable_shape());
  }
  WriteLimits(engine.options(), *info.mutable_limits());
  return info.SerializeAsString();
}

engine::Task GetServerInfo(engine::Engine& engine, const v1::GetServerInfoRequest& /*request*/) {
  return {engine::WorkClass::kLookUp, 0, [&engine](engine::Job&) { return ServerInfo(engine); }};
}

}  // namespace

std::vector<Method> ServerMethods() {
  return {{"GetServerInfo", ParseAndHandle<v1::GetServerInfoRequest, GetServerInfo>}};
}

}  // namespace pegbox::api
