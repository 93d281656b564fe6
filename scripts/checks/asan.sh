#!/usr/bin/env bash
# The tests that link no gRPC, under AddressSanitizer and UndefinedBehaviorSanitizer.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build_sanitized "$root/build-asan" pegbox-tests address,undefined -DPEGBOX_GRPC=OFF
run_tests "$root/build-asan" --label-exclude slow
