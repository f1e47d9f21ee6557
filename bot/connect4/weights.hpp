#pragma once
// Written by `build/tools/train-connect4`; do not edit.

#include "bot/connect4/evaluation.hpp"

namespace vmakni::connect4 {

inline constexpr Weights kTrainedWeights = {
    -21, -27, 74, -16, 141, 57, 1, -1, 11, 16, 16, 4, 19, 22, 20, -23, -14, -20, -4,  -88,
    -1,  -11, 97, 85,  -91, 41, 2, 2,  3,  18, 17, 9, 24, 18, 16, -24, -18, -27, -21, 151};

}  // namespace vmakni::connect4
