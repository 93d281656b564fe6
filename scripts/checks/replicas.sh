#!/usr/bin/env bash
# Runs docker/replicas, and calls it while one replica is stopped and another is killed.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

# shellcheck source=scripts/docker.sh
source "$root/scripts/docker.sh"

scenario() {
  use_compose "$root/docker/replicas/compose.yaml"
  REPLICAS=3 docker compose up --wait
  run_python "$root/tests/deployment/replicas.py"
}

if [[ ${1:-} == scenario ]]; then
  scenario
else
  need build python
  build_pegbox_image
  for image in haproxy prometheus; do
    build_image "pegbox-$image" --target "$image" "$root/docker/replicas"
  done
  with_engine run "$0" scenario
fi
