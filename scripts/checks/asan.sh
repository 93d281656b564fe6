#!/usr/bin/env bash
# The quick tests and the fuzz seeds, with assertions, under AddressSanitizer and
# UndefinedBehaviorSanitizer. The server and the command that the tests start are built that way too.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build_sanitized "$root/build-asan" pegbox-tests address,undefined
export LSAN_OPTIONS=suppressions=$root/tests/support/known_leaks.txt:print_suppressions=0
run_tests "$root/build-asan" --label-exclude slow
