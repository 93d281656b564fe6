#!/usr/bin/env bash
# Usage: scripts/layers.sh [DIRECTORY]
#
# Fails if a file under server/ or client/ includes a header that its folder may not use. DIRECTORY is
# the top of the tree to check, which by default is this checkout.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# Sets $allowed to a pattern for the headers that the file may include, of those in $guarded. The
# order is base, games, engine, api, grpc or http, app, client.
set_allowed() {
  local protobuf='google/protobuf/|pegbox/v1/[^.]+\.pb\.h' grpc='grpc/|grpcpp/|pegbox/v1/'
  local game='' folders
  [[ ! $1 =~ ^server/games/[^/]+ ]] || game=${BASH_REMATCH[0]}
  case $1 in
    server/base/*) allowed='server/base/' ;;
    server/games/*/rules/*) folders='rules' ;;&
    server/games/*/formats/*) folders='rules|formats' ;;&
    server/games/*/table/*) folders='rules|table' ;;&
    server/games/*/search/*) folders='rules|table|search' ;;&
    server/games/*/puzzles/*) folders='rules|table|search|puzzles' ;;&
    server/games/*/network/*) folders='rules|table|search|network' ;;&
    server/games/*/analysis/*) folders='rules|table|search|network|analysis' ;;&
    server/games/*/review/*) folders='rules|table|search|network|analysis|review' ;;&
    server/games/*/bot/*) folders='rules|table|search|network|analysis|bot' ;;&
    server/games/*) allowed=${folders:+"server/base/|$game/($folders)/"} ;;
    server/engine/*) allowed='server/(base|games|engine)/' ;;
    server/api/*) allowed="server/(base|games|engine|api)/|$protobuf" ;;
    server/grpc/*) allowed="server/(base|games|engine|api|grpc)/|$protobuf|$grpc" ;;
    server/http/*) allowed="server/(base|games|engine|api|http)/|$protobuf" ;;
    server/app/*) allowed="server/|$protobuf|$grpc" ;;
    client/sample/*) allowed="$protobuf|$grpc" ;;
    client/pictures/*) allowed='server/base/|server/games/[^/]+/(rules|formats)/|client/pictures/' ;;
    client/training/*) allowed='server/base/|server/games/boxes/|client/training/' ;;
    client/cli/*)
      allowed='server/base/|server/games/[^/]+/(rules|formats)/|server/grpc/(local|status_details)\.h$'
      allowed+="|client/(cli|pictures)/|$protobuf|$grpc"
      ;;
    *) allowed='' ;;
  esac
}

guarded='^(server|client|tests|proto|pegbox|google/protobuf|grpc|grpcpp|grpc\+\+)/'
include='^[[:space:]]*#[[:space:]]*include[[:space:]]*(["<])([^">]+)'
status=0

refuse() {
  echo "$*" >&2
  status=1
}

while IFS=: read -r file line text; do
  [[ $text =~ $include ]] || continue
  quote=${BASH_REMATCH[1]} header=${BASH_REMATCH[2]}
  set_allowed "$file"
  if [[ -z $allowed ]]; then
    refuse "$file:$line: this folder is in no layer; give it one in scripts/layers.sh"
  elif [[ /$header == */./* || /$header == */../* || ($quote == '"' && ! $header =~ $guarded) ]]; then
    refuse "$file:$line: write $header as a path from the top of the repository"
  elif [[ $header =~ $guarded && ! $header =~ ^($allowed) ]]; then
    refuse "$file:$line: ${file%/*} may not include $header"
  fi
done < <(grep -rnE --include='*.cc' --include='*.h' --exclude-dir=node_modules "$include" server client)
exit "$status"
