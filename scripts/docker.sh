# shellcheck shell=bash
# What the checks of the containers share.

# with_engine build|run COMMAND...: runs a command that needs a Docker engine. On a host without one,
# WITH_DOCKER names a program that takes these same arguments and starts an engine for the command.
with_engine() {
  if [[ -n ${WITH_DOCKER:-} ]]; then
    "$WITH_DOCKER" "$@"
  elif docker info >/dev/null 2>&1; then
    "${@:2}"
  elif [[ -x ${root:?}/../shared/bin/with-docker ]]; then
    "$root/../shared/bin/with-docker" "$@"
  else
    fail "this check needs a running Docker engine, with Compose"
  fi
}

# build_image NAME DOCKER-BUILD-ARGUMENT...: shows the build's output only if it fails.
build_image() {
  local output
  echo "Building the image $1"
  output=$(with_engine build docker build --network host --tag "$@" 2>&1) || fail "$output"
}

build_pegbox_image() {
  build_image pegbox --file "${root:?}/docker/Dockerfile" "$root"
}

# use_compose FILE: points `docker compose` at that file, under a project name that no real deployment
# has, and takes the project down on exit.
use_compose() {
  export COMPOSE_FILE=$1 COMPOSE_PROJECT_NAME=pegbox-check
  trap '(($? == 0)) || docker compose logs --tail 30; docker compose down --volumes' EXIT
}
