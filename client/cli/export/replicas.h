// Finds out how many replicas stand behind a connection, be it a list, a name or a proxy.
#pragma once

#include "client/cli/connection/connection.h"

namespace pegbox::client {

struct Replicas {
  int count;
  // Enough concurrent calls to keep every replica's workers busy, however the calls are
  // distributed.
  int calls_at_once;
};

Replicas SurveyReplicas(Connection& connection);

}  // namespace pegbox::client
