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
  # From the host's network, through the published port.
  expect ^SERVING docker run --rm --network host --entrypoint pegbox pegbox health
  expect 'the page is at http://localhost:8080/' docker compose logs server
  expect '<title>pegbox' curl --silent --fail --noproxy '*' http://localhost:8080/
  expect permission_denied curl --silent --noproxy '*' -H 'Host: other.example' http://localhost:8080/
  docker compose stop
  expect '^0$' docker compose ps --all --format '{{.ExitCode}}' server
}

if [[ ${1:-} == scenario ]]; then
  scenario
else
  need curl
  build_pegbox_image
  with_engine run "$0" scenario
fi
