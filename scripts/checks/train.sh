#!/usr/bin/env bash
# Checks the training code's types against PyTorch's. Then trains the tiny network, and again with
# its last round undone: going on from the middle must give the same weights.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

need_pytorch
"$pytorch/bin/mypy" --strict --allow-untyped-calls --cache-dir /dev/null "$root/client/training"

make_scratch
export TRAIN_FOLDER=$scratch
expect 'round 1 of 2.*round 2 of 2' "$root/run" train tiny
mv "$scratch/tiny.weights" "$scratch/whole.weights"
rm "$scratch"/tiny/round-1{.weights,-0.positions}
expect '^tiny, round 2 of 2' "$root/run" train tiny
cmp "$scratch/whole.weights" "$scratch/tiny.weights"
