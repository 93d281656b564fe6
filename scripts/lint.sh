#!/usr/bin/env bash
# Every static check: layout, the layers, the scripts, the contract, compiler warnings and clang-tidy.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

check_layout() {
  sources '*.cc' '*.h' | xargs -0 clang-format --dry-run --Werror
}

check_scripts() {
  sources '*.sh' '*.bash' '*/postinst' '*/prerm' run .ci/run | xargs -0 shellcheck --external-sources
}

buf() {
  npx --yes @bufbuild/buf@1.66.0 "$@"
}

check_contract() {
  buf lint proto
  buf breaking proto --against proto/released.binpb
}

cd "$root"
need build test format lint node
# An ordinary build must stay free of -Werror, so it is shared only if its owner asked for that.
is_configured "$build" -DPEGBOX_WERROR=ON || build=$root/build-lint

step clang-format check_layout
step layers scripts/layers.sh
step shellcheck check_scripts
step buf check_contract
step "field reference" scripts/api_reference.py --check
step "compiler warnings" compile "$build" all -DPEGBOX_TESTS=ON -DPEGBOX_WERROR=ON
step clang-tidy scripts/tidy.py "$build"
