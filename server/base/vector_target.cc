#include "server/base/vector_target.h"

#include "server/base/vector_dispatch.h"
// Highway reads the settings in that header.
#include <hwy/targets.h>

#include <atomic>

#if HWY_ARCH_ARM_A64
#include <sys/auxv.h>
#include <sys/prctl.h>
#endif

namespace pegbox {
namespace {

// Which of PEGBOX_OPTIONAL_TARGETS this CPU can run. Each test lists the instructions that
// Highway's ops/set_macros-inl.h lets the compiler use for that target.
int64_t OptionalTargetsOfCpu() {
#if HWY_ARCH_X86
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.1") && __builtin_cpu_supports("sse4.2");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") &&
                    __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return (ssse3 ? HWY_SSSE3 : 0) | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) |
         (avx3 ? HWY_AVX3 : 0);
#elif HWY_ARCH_ARM_A64
  if ((getauxval(AT_HWCAP) & HWCAP_SVE) == 0) return 0;
  constexpr uint64_t kSve2 = HWCAP2_SVE2 | HWCAP2_SVEAES;
  const bool sve2 = (getauxval(AT_HWCAP2) & kSve2) == kSve2;
  const int bits = 8 * (prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK);
  return HWY_SVE | (bits == 256 ? HWY_SVE_256 : 0) | (sve2 ? HWY_SVE2 : 0) |
         (sve2 && bits == 128 ? HWY_SVE2_128 : 0);
#else
  return 0;
#endif
}

std::atomic<int64_t>& Chosen() {
  static std::atomic<int64_t> target = VectorTargets().front();
  return target;
}

}  // namespace

std::vector<int64_t> VectorTargets() {
  std::vector<int64_t> targets;
  // Highway gives a better target a lower bit.
  for (int64_t left = (OptionalTargetsOfCpu() & HWY_TARGETS) | HWY_STATIC_TARGET; left != 0;
       left &= left - 1) {
    targets.push_back(left & -left);
  }
  return targets;
}

int64_t ChosenVectorTarget() { return Chosen().load(std::memory_order_relaxed); }

std::string VectorTargetName(int64_t target) { return hwy::TargetName(target); }

std::string VectorTargetInUse() { return VectorTargetName(ChosenVectorTarget()); }

ScopedVectorTarget::ScopedVectorTarget(int64_t target) : previous_(Chosen().exchange(target)) {}

ScopedVectorTarget::~ScopedVectorTarget() { Chosen() = previous_; }

}  // namespace pegbox
