#!/usr/bin/env bash
# Usage: scripts/books.sh [FOLDER]
#
# Makes the shipped books again, in their own folder unless another is given. Takes some minutes and
# 13 GiB of memory.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

folder=${1:-$root/server/games/boxes/table/books}

# book TABLE OPTION...
book() {
  "$build/bin/pegbox-table" build "$@" --output "$folder/$1.table"
}

build_programs
# Together they must stay within 8 MiB. The room past --drawn goes to the positions with the fewest
# inner edges, which are the slowest to search.
book 4x4-classic --drawn 9 --also 2+16,3+8,4+6
book 3x5-classic --drawn 8 --also 2+16,3+7,4+5,5+4
