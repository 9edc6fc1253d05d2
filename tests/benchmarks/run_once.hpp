#pragma once

#include <benchmark/benchmark.h>

namespace fabricsim {

/// For a benchmark that times whole processes by itself.
inline void runOnce(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);
}

}  // namespace fabricsim
