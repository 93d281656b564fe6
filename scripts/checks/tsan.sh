#!/usr/bin/env bash
# The tests that link no gRPC, under ThreadSanitizer, which would report false races inside gRPC.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build_sanitized "$root/build-tsan" pegbox-tests thread -DPEGBOX_GRPC=OFF
run_tests "$root/build-tsan" --label-exclude slow
