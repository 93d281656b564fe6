#!/usr/bin/env bash
# Runs each fuzz target for FUZZ_SECONDS (30). Corpora and failing inputs stay in build-fuzz.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build=$root/build-fuzz

fuzz() {
  local name=$1 corpus=$build/corpus/$1 seeds=$root/tests/fuzz/seeds/$1 log=$build/$1.log
  mkdir -p "$corpus"
  [[ ! -d $seeds ]] || cp "$seeds"/* "$corpus"
  [[ $name != read_game_fuzzer ]] || cp --backup=numbered "$root"/tests/fuzz/seeds/*/* "$corpus"
  "$build/fuzzers/$name" "$corpus" -max_total_time="${FUZZ_SECONDS:-30}" -timeout=10 \
    -artifact_prefix="$build/$name-" >"$log" 2>&1 ||
    fail "$name found a fault:"$'\n'"$(tail -n 60 "$log")"
  echo "$name: $(tail -n 1 "$log")"
}

need fuzz
build_sanitized "$build" pegbox-fuzzers address,undefined -DPEGBOX_FUZZ=ON \
  -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++

# One target on each core.
export -f fuzz fail
export root build
# shellcheck disable=SC2016  # The inner shell expands it.
basename -a "$build"/fuzzers/* | xargs -n 1 -P "$(nproc)" bash -ec 'fuzz "$0"'
