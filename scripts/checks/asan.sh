#!/usr/bin/env bash
# The tests of the libraries, gRPC's reactors included, under AddressSanitizer and
# UndefinedBehaviorSanitizer.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build_sanitized "$root/build-asan" pegbox-library-tests address,undefined -DPEGBOX_GRPC=ON
run_tests "$root/build-asan" --label-exclude 'slow|programs'
