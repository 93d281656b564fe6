#!/usr/bin/env bash
# Builds the image, and runs docker/compose.yaml as a user would.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

# shellcheck source=scripts/docker.sh
source "$root/scripts/docker.sh"

scenario() {
  use_compose "$root/docker/compose.yaml"
  docker compose up --wait
  expect_sample_answers docker compose run --rm client
  expect '^[1-9]' docker compose exec server id -u
  expect SERVING "$build/bin/pegbox" --server 127.0.0.1:50051 health
  docker compose stop
  expect '^0$' docker compose ps --all --format '{{.ExitCode}}' server
}

if [[ ${1:-} == scenario ]]; then
  scenario
else
  build_programs
  build_pegbox_image
  with_engine run "$0" scenario
fi
