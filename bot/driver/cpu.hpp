#pragma once
// Two levels of machine code, chosen once at start-up. They must give identical results.

#include <cstdlib>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

// Put VMAKNI_AVX2 on a function that passes no vector by value, and call it only if use_avx2().
#if defined(__x86_64__)
#define VMAKNI_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))
#else
#define VMAKNI_AVX2 __attribute__((flatten))
#endif

namespace vmakni {

inline bool cpu_has_avx2() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

/// VMAKNI_CPU=scalar or avx2 forces the answer.
inline bool use_avx2() {
  static const bool kChosen = [] {
    const char* forced = std::getenv("VMAKNI_CPU");
    if (!forced || !*forced) return cpu_has_avx2();
    const bool wanted = parse_choice(forced, {"scalar", "avx2"}, "VMAKNI_CPU level") == 1;
    if (wanted && !cpu_has_avx2()) throw InputError("this CPU lacks AVX2; set VMAKNI_CPU=scalar");
    return wanted;
  }();
  return kChosen;
}

}  // namespace vmakni
