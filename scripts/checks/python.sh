#!/usr/bin/env bash
# Lints the Python files, and checks the types of the example and the scripts. It is apart from
# ./run lint because Debian 12 has no ruff.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

need git mypy
need_tools ruff ruff
cd "$root"
sources '*.py' | xargs -0 ruff check --no-cache --line-length 100 --config 'src = ["client/training"]'
sources '*.py' | xargs -0 ruff format --no-cache --line-length 100 --check
# Neither gRPC nor the generated stubs bring types.
mypy --strict --ignore-missing-imports --cache-dir /dev/null "$root/examples/python" "$root/scripts"
