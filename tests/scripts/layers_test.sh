#!/usr/bin/env bash
# Gives scripts/layers.sh trees of one file with one include.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

make_scratch
while read -r expected file header; do
  rm -rf "$scratch/tree"
  mkdir -p "$scratch"/tree/{server,client,"$(dirname "$file")"}
  printf '#include <string>\n#include %s\n' "$header" >"$scratch/tree/$file"
  verdict=allows
  output=$("$root/scripts/layers.sh" "$scratch/tree" 2>&1) || verdict=refuses
  [[ $verdict == "$expected" ]] || fail "layers.sh $verdict $header in $file. $output"
  [[ $verdict == allows || $output == *"$file:2: "* ]] || fail "no place is named in: $output"
done <<'CASES'
allows  server/base/text/a.cc            "server/base/error.h"
refuses server/base/a.h                  "server/games/pegs/rules/game.h"
refuses server/base/a.h                  <server/engine/engine.h>
refuses server/base/a.h                  "../engine/engine.h"
refuses server/base/a.h                  "server/base/../engine/engine.h"
refuses server/base/a.h                  "error.h"
refuses server/base/a.h                  "tests/support/process.h"
refuses server/base/a.h                  <grpc/status.h>
allows  server/games/pegs/formats/a.cc   "server/games/pegs/rules/game.h"
allows  server/games/boxes/bot/a.cc      "server/games/boxes/table/table.h"
refuses server/games/pegs/search/a.cc    "server/games/boxes/rules/grid.h"
refuses server/games/boxes/rules/a.cc    "server/games/pegs/rules/game.h"
refuses server/games/pegs/rules/a.cc     "server/games/pegs/formats/shape_file.h"
refuses server/games/pegs/formats/a.cc   "server/games/pegs/table/table.h"
refuses server/games/pegs/table/a.cc     "server/games/pegs/search/search.h"
refuses server/games/pegs/search/a.cc    "server/games/pegs/analysis/solver.h"
refuses server/games/boxes/analysis/a.cc "server/games/boxes/bot/choose_move.h"
refuses server/games/boxes/bot/a.cc      "server/engine/engine.h"
refuses server/games/boxes/rules/a.cc    "pegbox/v1/boxes.pb.h"
refuses server/games/boxes/new/a.cc      <vector>
allows  server/engine/a.cc               "server/games/boxes/bot/choose_move.h"
refuses server/engine/a.cc               <google/protobuf/arena.h>
refuses server/engine/a.cc               "server/api/status.h"
allows  server/api/a.cc                  "pegbox/v1/solver_service.pb.h"
refuses server/api/a.cc                  "pegbox/v1/solver_service.grpc.pb.h"
refuses server/api/a.cc                  <grpcpp/grpcpp.h>
refuses server/api/a.cc                  <grpc/status.h>
refuses server/api/a.cc                  "server/grpc/server.h"
allows  server/grpc/a.cc                 <grpcpp/grpcpp.h>
refuses server/grpc/a.cc                 "server/app/monitoring/log.h"
allows  server/app/a.cc                  "server/grpc/server.h"
refuses server/app/a.cc                  "client/pictures/svg.h"
refuses server/new/a.cc                  <vector>
allows  client/cli/commands/a.cc         "server/games/pegs/formats/shape_file.h"
allows  client/cli/a.cc                  "server/grpc/local.h"
refuses client/cli/a.cc                  "server/grpc/server.h"
refuses client/cli/a.cc                  "server/games/boxes/search/search.h"
refuses client/cli/a.cc                  "server/engine/engine.h"
refuses client/pictures/a.cc             "client/cli/terminal/output.h"
refuses server/games/boxes/analysis/a.cc "server/games/boxes/review/review.h"
allows  client/training/a.cc             "server/games/boxes/analysis/solver.h"
refuses client/training/a.cc             "server/engine/engine.h"
allows  client/sample/main.cc            "pegbox/v1/solver_service.grpc.pb.h"
refuses client/sample/main.cc            "server/base/error.h"
refuses client/sample/main.cc            "client/cli/connection/connection.h"
CASES
