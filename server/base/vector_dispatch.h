// Run-time SIMD dispatch: chooses the version of a kernel that suits this CPU. Include this header
// before any of Highway's.
//
// Highway's headers compile a kernel once for each target. Its own HWY_DYNAMIC_DISPATCH would make
// the programs load libhwy, and version 1.0.3 of that library measures the clock for several
// milliseconds as it loads, which is half the life of a `pegbox --local` process. So pegbox asks
// the CPU itself, in vector_target.cc.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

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

// The version of FUNCTION for the target in use: PEGBOX_DISPATCH(FillRun)(arguments...).
// clang-format off
#define PEGBOX_DISPATCH(FUNCTION) \
  ::pegbox::SelectKernel(&HWY_STATIC_DISPATCH(FUNCTION), { \
      {HWY_AVX3, HWY_CHOOSE_AVX3(FUNCTION)}, \
      {HWY_AVX2, HWY_CHOOSE_AVX2(FUNCTION)}, \
      {HWY_SSE4, HWY_CHOOSE_SSE4(FUNCTION)}, \
      {HWY_SSSE3, HWY_CHOOSE_SSSE3(FUNCTION)}, \
      {HWY_SVE2_128, HWY_CHOOSE_SVE2_128(FUNCTION)}, \
      {HWY_SVE_256, HWY_CHOOSE_SVE_256(FUNCTION)}, \
      {HWY_SVE2, HWY_CHOOSE_SVE2(FUNCTION)}, \
      {HWY_SVE, HWY_CHOOSE_SVE(FUNCTION)}})
// clang-format on

namespace pegbox {

// Highway's bit for the best of VectorTargets(), or for the one that a ScopedVectorTarget forces.
int64_t ChosenVectorTarget();

// Returns the function for ChosenVectorTarget(). `copies` pairs each optional target with its
// function, which is null if that target was not compiled.
template <typename Function>
Function SelectKernel(
    Function of_static_target,
    std::initializer_list<std::pair<int64_t, std::type_identity_t<Function>>> copies) {
  const int64_t chosen = ChosenVectorTarget();
  for (const auto& [target, copy] : copies) {
    if (target == chosen) return copy;
  }
  return of_static_target;
}

}  // namespace pegbox
