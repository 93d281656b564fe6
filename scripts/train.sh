#!/usr/bin/env bash
# Usage: scripts/train.sh [NETWORK...]
#
# Trains the networks again from nothing: classic and alternating, which ship, unless others are
# named. The tests' own is tiny. It takes two cores for about two hours, and goes on where it
# stopped. Remove build-train to start afresh. TRAIN_FOLDER moves both the work and the results.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

(($# > 0)) || set -- classic alternating
for network; do
  [[ $network =~ ^(classic|alternating|tiny)$ ]] ||
    fail "there is no network \"$network\"; there are classic, alternating and tiny"
done

need_pytorch
build_programs
compile "$build" pegbox-label
# Without these the C library gives each tensor's memory back, and a step takes a fifth longer.
export MALLOC_TRIM_THRESHOLD_=1000000000 MALLOC_MMAP_THRESHOLD_=30000000
for network; do
  results=$root/server/games/boxes/network/weights
  [[ $network != tiny ]] || results=$root/tests/boxes/data
  "$pytorch/bin/python" -B "$root/client/training/train.py" "$network" \
    --labeller "$build/bin/pegbox-label" --folder "${TRAIN_FOLDER:-$root/build-train}/$network" \
    --output "${TRAIN_FOLDER:-$results}/$network.weights"
done
