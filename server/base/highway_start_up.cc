// When it is loaded, libhwy 1.0.3 spends several milliseconds measuring the clock for its
// benchmarking module, which pegbox does not use. That is half the life of a `pegbox --local`
// process. A program's own definition of a function takes the place of a shared library's, so this
// one skips the measurement.
#include <hwy/highway.h>

#if HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_PATCH <= 3

#include <hwy/nanobenchmark.h>

uint64_t hwy::platform::TimerResolution() { return 1; }

#endif
