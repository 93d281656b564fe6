#!/usr/bin/env bash
# Runs the README's two commands in a fresh Debian 13 root, which holds only Debian's base packages
# and a copy of this checkout. The root is removed afterwards.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

need debian13
make_scratch
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -c -f "$scratch/checkout.tar" -C "$root" --ignore-failed-read --null --files-from -

# The saved games that PEGBOX_SAVED_GAMES may name are outside the root.
# shellcheck disable=SC2016  # mmdebstrap gives each hook the root as $1.
mmdebstrap --variant=minbase \
  --customize-hook='echo "127.0.0.1 localhost" >"$1/etc/hosts" && mkdir "$1/pegbox"' \
  --customize-hook="tar-in $scratch/checkout.tar /pegbox" \
  --customize-hook='env -u PEGBOX_SAVED_GAMES chroot "$1" sh -ec "/pegbox/run demo >/tmp/demo.txt; /pegbox/run test"' \
  --customize-hook="download /tmp/demo.txt $scratch/demo.txt" \
  trixie /dev/null
expect_sample_answers cat "$scratch/demo.txt"
