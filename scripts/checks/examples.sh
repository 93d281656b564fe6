#!/usr/bin/env bash
# Runs the Python, Node and Connect examples against a server.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

need python node
build_programs
make_scratch
start_server "$build/bin/pegbox-server" --http-listen 127.0.0.1:0

expect_sample_answers run_python "$root/examples/python/client.py" "$address"

npm ci --prefix "$root/examples/node" --no-audit --no-fund
expect_sample_answers node "$root/examples/node/client.mjs" "$address"

url=$(grep -oP ' is at \Khttp\S+' "$scratch/server.log")
# On 1x2, only the middle edge, which is OpenSpiel's action 5, does not lose.
expect '^5$' env PYTHONPATH="$root/examples/python" python3 -B -c \
  'import sys, openspiel_player; print(openspiel_player.PegboxPlayer(1, 2, sys.argv[1]).choose([]))' "$url"

cd "$root/examples/connect-web"
npm ci --no-audit --no-fund
npm run --silent generate
for format in json binary; do
  node client.mjs "$url" "$format" >"$scratch/output"
  expect_sample_answers cat "$scratch/output"
  expect '(Watch: .*){3}refused with InvalidArgument: board: ' cat "$scratch/output"
done
