# shellcheck shell=bash
# What ./run and the scripts behind it share.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$root/build

# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

fail() {
  echo "run: $*" >&2
  exit 1
}

# step TITLE COMMAND...: runs the command between its title and its time.
step() {
  local title=$1 started=$SECONDS
  shift
  echo "== $title"
  "$@"
  echo "== $title: passed in $((SECONDS - started)) s"
}

# sources PATTERN...: the project's files that match, as full paths that each end in a NUL.
sources() {
  git -C "$root" ls-files -z --cached --others --exclude-standard "$@" |
    while IFS= read -r -d '' file; do
      [[ ! -e $root/$file ]] || printf '%s\0' "$root/$file"
    done
}

# is_configured DIRECTORY [-DNAME=VALUE...]: whether it is a build with those options.
is_configured() {
  local option
  [[ -e $1/cmake_install.cmake ]] || return
  for option in "${@:2}"; do
    grep -qxF -- "${option#-D}" <(sed 's/:[A-Z]*=/=/' "$1/CMakeCache.txt") || return
  done
}

# compile DIRECTORY TARGET [-DOPTION...]. Progress goes to standard error, apart from any results.
compile() {
  local directory=$1 target=$2
  shift 2
  is_configured "$directory" "$@" ||
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$directory" --log-level=WARNING "$@" >/dev/null
  cmake --build "$directory" --target "$target" --parallel "$(nproc)" >&2
}

# build_programs [-DOPTION...]. A new build leaves out the tests, and so needs none of their packages.
build_programs() {
  need build
  [[ -e $build/CMakeCache.txt ]] || set -- -DPEGBOX_TESTS=OFF "$@"
  compile "$build" pegbox-programs "$@"
}

# build_for_tests TARGET
build_for_tests() {
  need build test
  compile "$build" "$1" -DPEGBOX_TESTS=ON
}

# build_sanitized DIRECTORY TARGET SANITIZERS [-DOPTION...]: with assertions, and quick to compile.
build_sanitized() {
  need build test sanitize
  compile "$1" "$2" -DPEGBOX_SANITIZE="$3" -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1" -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=mold "${@:4}"
}

# run_tests DIRECTORY [CTEST FLAG...]
run_tests() {
  ctest --test-dir "$1" --output-on-failure --no-tests=error --parallel "$(nproc)" "${@:2}"
}

# Sets $scratch to a new directory. On exit it is removed, and the script's background jobs are ended.
make_scratch() {
  scratch=$(mktemp -d)
  trap clean_up EXIT
}

clean_up() {
  local job
  # Newest first, since a later job may depend on an earlier one.
  for job in $(jobs -pr | tac); do
    kill "$job" 2>/dev/null || true
    wait "$job" || true
  done
  rm -rf "$scratch"
}

# await LOG COMMAND...: waits until the command succeeds. If the newest background job ends first, or
# a minute passes, fails with that job's log.
await() {
  local log=$1 deadline=$((SECONDS + 60))
  shift
  until "$@" >/dev/null 2>&1; do
    if ! kill -0 $! 2>/dev/null || ((SECONDS > deadline)); then
      fail "gave up waiting for \"$*\". The log ends:"$'\n'"$(tail -n 20 "$log")"
    fi
    sleep 0.1
  done
}

# start_server PROGRAM [FLAG...]: starts it on a free port, and sets $address. Needs make_scratch.
start_server() {
  "$@" --listen 127.0.0.1:0 2>"$scratch/server.log" &
  await "$scratch/server.log" grep 'serving on ' "$scratch/server.log"
  # shellcheck disable=SC2034  # The caller reads it.
  address=$(grep -oP 'serving on \K[0-9.:]+' "$scratch/server.log")
}

# expect PATTERN COMMAND...: the command must succeed, and its output must match.
expect() {
  local pattern=$1 output
  shift
  output=$("$@") || fail "\"$*\" failed: $output"
  echo "$output"
  [[ $output =~ $pattern ]] || fail "\"$*\" printed nothing like \"$pattern\""
}

# expect_sample_answers COMMAND...: the sample client and the examples ask the same three questions.
expect_sample_answers() {
  expect 'scores 105.*ALTERNATING: WINNER_SECOND, 3 to 6.*CLASSIC: WINNER_FIRST, 8 to 1' "$@"
}

# build_client DIRECTORY [-DOPTION...]: builds examples/cmake, and runs it against $address.
build_client() {
  cmake -S "$root/examples/cmake" -B "$1" -G Ninja "${@:2}" >/dev/null
  cmake --build "$1" --target client --parallel "$(nproc)"
  expect_sample_answers "$1/client" "$address"
}

# run_python SCRIPT [ARGUMENT...]: with Debian's Python, which has its gRPC, and with fresh stubs.
run_python() {
  mkdir -p "$build/python"
  protoc -I "$root/proto" --python_out="$build/python" --grpc_out="$build/python" \
    --plugin=protoc-gen-grpc="$(command -v grpc_python_plugin)" "$root"/proto/pegbox/v1/*.proto
  PYTHONPATH=$build/python /usr/bin/python3 "$@"
}
