// Chooses among the copies of a vector kernel. Include it before any of Highway's headers.
//
// Highway's headers compile a kernel once for each target. Its own HWY_DYNAMIC_DISPATCH would make
// the programs load libhwy, and version 1.0.3 of that library measures the clock for several
// milliseconds as it loads, which is half the life of a `pegbox --local` process. So pegbox asks
// the CPU itself, in vector_target.cc.
#pragma once

#include <cstdint>

#ifdef HWY_STATIC_TARGET
#error "Include vector_dispatch.h before Highway's headers"
#endif

// No kernel needs these instructions, so no target requires them.
#define HWY_DISABLE_F16C
#define HWY_DISABLE_PCLMUL_AES

// The targets that are chosen at run time. Highway adds the static target, which is the best that
// the compiler's flags guarantee, and which therefore needs no test of the CPU.
#define PEGBOX_OPTIONAL_TARGETS \
  (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SSSE3 | HWY_SVE2_128 | HWY_SVE_256 | HWY_SVE2 | HWY_SVE)
#define HWY_DISABLED_TARGETS (~(PEGBOX_OPTIONAL_TARGETS | HWY_BASELINE_TARGETS))

// The copy of FUNCTION for the target in use: PEGBOX_DISPATCH(FillRun)(arguments...).
#define PEGBOX_DISPATCH(FUNCTION)                     \
  ([]() -> decltype(&HWY_STATIC_DISPATCH(FUNCTION)) { \
    switch (::pegbox::ChosenVectorTarget()) {         \
      case HWY_AVX3:                                  \
        return HWY_CHOOSE_AVX3(FUNCTION);             \
      case HWY_AVX2:                                  \
        return HWY_CHOOSE_AVX2(FUNCTION);             \
      case HWY_SSE4:                                  \
        return HWY_CHOOSE_SSE4(FUNCTION);             \
      case HWY_SSSE3:                                 \
        return HWY_CHOOSE_SSSE3(FUNCTION);            \
      case HWY_SVE2_128:                              \
        return HWY_CHOOSE_SVE2_128(FUNCTION);         \
      case HWY_SVE_256:                               \
        return HWY_CHOOSE_SVE_256(FUNCTION);          \
      case HWY_SVE2:                                  \
        return HWY_CHOOSE_SVE2(FUNCTION);             \
      case HWY_SVE:                                   \
        return HWY_CHOOSE_SVE(FUNCTION);              \
      default:                                        \
        return &HWY_STATIC_DISPATCH(FUNCTION);        \
    }                                                 \
  }())

namespace pegbox {

// Highway's bit for the best of VectorTargets(), or for the one that a ScopedVectorTarget forces.
int64_t ChosenVectorTarget();

}  // namespace pegbox
