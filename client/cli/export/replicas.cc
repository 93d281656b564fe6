#include "client/cli/export/replicas.h"

#include <algorithm>
#include <set>

#include "client/cli/connection/targets.h"
#include "pegbox/v1/solver_service.pb.h"
#include "server/base/error.h"

namespace pegbox::client {

// Calls go to the replicas in turn, or at random where a proxy has other clients too. So the survey
// ends only after a run of calls that meet no new one.
Replicas SurveyReplicas(Connection& connection) {
  constexpr int kLeastCallsEach = 4;
  constexpr int kMostCalls = 512;
  constexpr int64_t kMostCallsEach = 64;
  const auto calls_for = [&](int64_t threads) {
    return static_cast<int>(std::clamp<int64_t>(threads, kLeastCallsEach, kMostCallsEach));
  };
  if (connection.options().local)
    return {1, calls_for(connection.options().local_options.Threads())};
  std::set<std::string> seen;
  int calls = 0;
  try {
    for (size_t repeats = 0; repeats < 8 + 2 * seen.size(); ++repeats) {
      const auto info =
          connection.Call<v1::GetServerInfoResponse>("GetServerInfo", v1::GetServerInfoRequest());
      if (!seen.insert(info.replica_id()).second) continue;
      calls += calls_for(info.limits().threads());
      repeats = 0;
    }
  } catch (const Error&) {  // The export's own calls will report whatever stops them too.
  }
  // A listed server may be slow to connect.
  const auto replicas =
      static_cast<int>(std::max(seen.size(), SplitTargets(connection.options().server).size()));
  return {replicas, std::min(std::max(calls, kLeastCallsEach * replicas), kMostCalls)};
}

}  // namespace pegbox::client
