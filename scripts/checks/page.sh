#!/usr/bin/env bash
# Lints the page, and tests it in Chromium against the real server.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

need node browser
build_programs
cd "$root/client/web"
npm ci --no-audit --no-fund
npm run --silent lint
PEGBOX_SERVER=$build/bin/pegbox-server npm test --silent
