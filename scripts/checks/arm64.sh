#!/usr/bin/env bash
# The tests of the vector kernels, compiled for Arm64 and run under qemu-user.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

build=$root/build-arm64

# Unpacks Debian's Arm64 libraries into the build, so that the host needs no second architecture.
fetch_libraries() {
  rm -rf "$build"
  mkdir "$build"
  mmdebstrap --quiet --variant=extract --architectures=arm64 \
    --include=libhwy-dev,libfmt-dev,libicu-dev,libcsv-dev,nlohmann-json3-dev,zlib1g-dev,libzstd-dev \
    --include=libsqlite3-dev,libgtest-dev,libgmock-dev,librapidcheck-dev \
    bookworm "$build/libraries.tar"
  mkdir "$build/libraries"
  # ICU's package depends on the C library's headers, which would hide the cross-compiler's own.
  tar -x -f "$build/libraries.tar" -C "$build/libraries" --wildcards ./usr/{lib,share} \
    ./usr/include/{hwy,fmt,unicode,csv.h,nlohmann,gtest,gmock,'rapidcheck*',zlib.h,zconf.h,zstd.h,sqlite3.h}
  rm "$build/libraries.tar"
}

need build arm64
[[ $build/libraries -nt $0 ]] || fetch_libraries
compile "$build" pegbox-kernel-tests -DPEGBOX_GRPC=OFF \
  -DCMAKE_TOOLCHAIN_FILE="$root/cmake/arm64-toolchain.cmake" -DCMAKE_FIND_ROOT_PATH="$build/libraries"
run_tests "$build" --label-regex kernel
