#!/usr/bin/env bash
# Every quick test, the real server and client included, under AddressSanitizer.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build_sanitized "$root/build-asan-all" pegbox-tests address
run_tests "$root/build-asan-all" --label-exclude slow
