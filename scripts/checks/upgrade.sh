#!/usr/bin/env bash
# Installs the first release's package on this machine, and this one over it. That release's clients
# and unfinished exports must go on working. The package is removed afterwards.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

is_installed pegbox && fail "this check would replace and then remove the installed pegbox package"
unpack_release
rm -rf "$build/package"
"$release/run" package
"$root/run" package
make_scratch
cd "$scratch"
trap 'clean_up; as_root dpkg --purge pegbox' EXIT

as_root dpkg --install "$release"/build/package/*.deb
expect '0\.1\.0' /usr/bin/pegbox --version
mkdir old
cp /usr/bin/pegbox /usr/bin/pegbox-sample old
cmake -S "$release/examples/cmake" -B old/client -G Ninja >/dev/null
cmake --build old/client --target client
printf 'memory = 256MiB\nwarm = 2x3-classic\n' >old/config

exports=("--sample 3000 --undrawn 9 --size 4x4 --rules classic -o sample.csv"
  "--all --size 2x3 --rules alternating -o all.jsonl" "--all --shape triangle15 --rules jumps-only -o pegs.csv")
for options in "${exports[@]}"; do
  read -ra words <<<"$options"
  (cd old && /usr/bin/pegbox --local export "${words[@]}")
  # The limit on a file's size stops it in the middle of a row.
  (ulimit -f 50 && /usr/bin/pegbox --local export "${words[@]}") && fail "the export was not stopped"
done

as_root dpkg --install "$build"/package/*.deb
expect '0\.2\.0' /usr/bin/pegbox --version
start_server /usr/bin/pegbox-server --config old/config
expect_sample_answers old/pegbox-sample "$address"
expect_sample_answers old/client/client "$address"
expect '2x3-classic' old/pegbox --server "$address" info
# That release's example also still builds, against the new stubs.
cmake -S "$release/examples/cmake" -B rebuilt -G Ninja >/dev/null
cmake --build rebuilt --target client
expect_sample_answers rebuilt/client "$address"

for options in "${exports[@]}"; do
  read -ra words <<<"$options"
  /usr/bin/pegbox --server "$address" export "${words[@]}" --resume 2>resume.log
  expect 'resuming after [1-9]' cat resume.log
  cmp "${words[-1]}" "old/${words[-1]}"
done
