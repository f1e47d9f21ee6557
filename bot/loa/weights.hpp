#pragma once
// Written by `build/tools/train-loa`; do not edit.

#include "bot/loa/evaluation.hpp"

namespace vmakni::loa {

inline constexpr Weights kTrainedWeights = {21, -10, -2,  9,  4,   0, -3,  28,  18,  3,  8,   17,
                                            -8, -21, -11, 6,  0,   6, 1,   -3,  10,  13, -22, -19,
                                            7,  6,   -8,  -7, -12, 4, -40, -32, -2,  -9, -17, 8,
                                            21, 15,  -5,  1,  -7,  1, 4,   -10, -15, -22};

}  // namespace vmakni::loa
