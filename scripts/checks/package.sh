#!/usr/bin/env bash
# Installs the Debian package on this machine, uses it outside the checkout, and removes it. Then
# builds a client from the last commit, by its git URL.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

is_installed pegbox && fail "this check would replace and then remove the installed pegbox package"
need package_check
rm -rf "$build/package"
"$root/run" package
make_scratch
cd "$scratch"

trap 'clean_up; as_root dpkg --purge pegbox' EXIT
as_root dpkg --install "$build"/package/*.deb
start_server /usr/bin/pegbox-server
expect_sample_answers /usr/bin/pegbox-sample "$address"
expect '^Case #1: Tom200$' /usr/bin/pegbox --server "$address" contest hdu4753 \
  <<<"1 12  15 16  8 12  7 8  1 5  12 16  5 9  6 7  9 10  10 11  4 8  6 10  11 12"
expect '3x5-classic.*4x4-classic' /usr/bin/pegbox --local info
expect 'Estimate for' /usr/bin/pegbox --local analyze --size 5x5 --rules classic --time-limit 50ms
expect 'is sound' /usr/bin/pegbox-table verify /usr/share/pegbox/books/4x4-classic.table
expect 'are valid' /usr/bin/pegbox-server --config /etc/pegbox/pegbox.toml --check
systemd-analyze verify /lib/systemd/system/pegbox.service
# systemd rates a unit's exposure from 0 to 100.
systemd-analyze security --offline=true --threshold=20 /lib/systemd/system/pegbox.service | tail -n 1
# A minimal system may leave out manual pages as it installs them.
dpkg --extract "$build"/package/*.deb files
export MANPATH=$PWD/files/usr/share/man
expect '--cors-origin' man pegbox-server >/dev/null
expect 'pegbox-export .*--shard' man pegbox-export >/dev/null
build_client installed
# Loading Highway's library would double the time that the command takes to start.
[[ $(ldd /usr/bin/pegbox) != *libhwy* ]] || fail "the command loads libhwy"

build_client fetched -DPEGBOX_GIT_URL="file://$root" -DPEGBOX_GIT_TAG="$(git -C "$root" rev-parse HEAD)"
