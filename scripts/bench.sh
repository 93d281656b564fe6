#!/usr/bin/env bash
# Runs the benchmark. For the parts that compare with the first release, builds that from git history.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need bench
build_for_tests pegbox-bench
if [[ " $* " == *" release-"* && " $* " != *" --release "* ]]; then
  unpack_release
  "$release/run" build
  set -- --release "$release/build/bin" "$@"
fi
exec "$build/tests/bin/pegbox-bench" "$@"
