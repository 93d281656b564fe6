#!/usr/bin/env bash
# Builds and tests against conda-forge's newest gRPC, Protobuf and Abseil, and builds a client from
# the installed stubs. The compiler and the other libraries are the system's.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build=$root/build-current-grpc
prefix=$build/conda

need build test
hash micromamba 2>/dev/null || fail "this check needs micromamba, to install gRPC from conda-forge"
[[ -x $prefix/bin/grpc_cpp_plugin ]] || install_from_conda_forge "$prefix" libgrpc
basename -s .json "$prefix"/conda-meta/{libgrpc,libprotobuf}-*.json

# Those libraries need the newer C++ runtime that comes with them.
options=(-DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_EXE_LINKER_FLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib")
compile "$build" all "${options[@]}" -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG"
run_tests "$build" --label-exclude slow

make_scratch
cmake --install "$build" --prefix "$scratch/installed" >/dev/null
start_server "$build/bin/pegbox-server"
build_client "$scratch/client" "${options[@]}" -Dpegbox_ROOT="$scratch/installed"
