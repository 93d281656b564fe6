#!/usr/bin/env bash
# The tests labelled slow.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build_for_tests pegbox-slow-tests
run_tests "$build" --label-regex slow
