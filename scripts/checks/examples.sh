#!/usr/bin/env bash
# Runs the Python and Node examples against a server.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

need python node
build_programs
make_scratch
start_server "$build/bin/pegbox-server"

expect_sample_answers run_python "$root/examples/python/client.py" "$address"

npm ci --prefix "$root/examples/node" --no-audit --no-fund
expect_sample_answers node "$root/examples/node/client.mjs" "$address"
