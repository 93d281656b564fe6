#!/usr/bin/env bash
# Starts a server on a free port, and runs the sample client against it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

build_programs
make_scratch
start_server "$build/bin/pegbox-server"
cat "$scratch/server.log" >&2
echo >&2
"$build/bin/pegbox-sample" "$address"
