#!/usr/bin/env bash
# The tests of the real server and command, under AddressSanitizer and UndefinedBehaviorSanitizer.
# It adds to the build that asan.sh uses.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build_sanitized "$root/build-asan" pegbox-programs-tests address,undefined -DPEGBOX_GRPC=ON
export LSAN_OPTIONS=suppressions=$root/tests/support/known_leaks.txt:print_suppressions=0
run_tests "$root/build-asan" --label-regex programs --label-exclude slow
