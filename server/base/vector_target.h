// Which SIMD instruction set (a "target", in the Highway library) the vector kernels use.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pegbox {

// Highway's bit for each target that was compiled in and that this CPU has, best first.
std::vector<int64_t> VectorTargets();

// Such as "AVX2".
std::string VectorTargetName(int64_t target);

// The name of the target that the kernels use.
std::string VectorTargetInUse();

// Makes every kernel use one of VectorTargets() while it lives, for tests and benchmarks. No kernel
// may be running when it is made or destroyed.
class ScopedVectorTarget {
 public:
  explicit ScopedVectorTarget(int64_t target);
  ~ScopedVectorTarget();
  ScopedVectorTarget(const ScopedVectorTarget&) = delete;
  ScopedVectorTarget& operator=(const ScopedVectorTarget&) = delete;

 private:
  int64_t previous_;
};

}  // namespace pegbox
