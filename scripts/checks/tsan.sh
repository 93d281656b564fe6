#!/usr/bin/env bash
# The tests of the solvers, the engine and the export pipeline, with assertions, under
# ThreadSanitizer. It would report false races inside gRPC, so the tests that link gRPC are left out.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build_sanitized "$root/build-tsan" pegbox-tests thread -DPEGBOX_GRPC=OFF
# These long sweeps use one thread, so they have no race to find, and here they would take minutes.
export GTEST_FILTER='-*.MatchesThe*:PegSearch.*:PegSolver.*:EachMethod/*:*Propert*:*Known*:*NodeCount*'
GTEST_FILTER+=':AnalyzeTest.*:HurriedReview.*:LargeEndgames.*:*.ForeseesWhere*:*.ReachesExactly*'
run_tests "$root/build-tsan" --label-exclude slow
