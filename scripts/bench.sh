#!/usr/bin/env bash
# Runs the benchmark. For the parts that compare with the first release, builds that from git history.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

release_commit=9b9667b
release=$root/build-release

build_release() {
  need git
  if [[ ! -e $release/run ]]; then
    git -C "$root" cat-file -e "$release_commit^{commit}" ||
      fail "the release, commit $release_commit, is not in this clone; fetch its whole history"
    mkdir -p "$release"
    git -C "$root" archive "$release_commit" | tar -x -C "$release"
  fi
  "$release/run" build
}

need bench
build_for_tests pegbox-bench
if [[ " $* " == *" release-"* && " $* " != *" --release "* ]]; then
  build_release
  set -- --release "$release/build/bin" "$@"
fi
exec "$build/tests/bin/pegbox-bench" "$@"
