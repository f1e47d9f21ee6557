#pragma once

#include "bot/loa/search_traits.hpp"

namespace vmakni::loa {

/// For SelfPlayTrainer. It starts from nothing but the wish to gather its pieces.
struct Subject {
  using Traits = loa::SearchTraits;
  static constexpr const char* kGame = "loa";

  static Weights first_weights() {
    constexpr int kForEachStep = 20;
    Weights weights{};
    weights[kSpread] = -kForEachStep;
    weights[kTerms + kSpread] = kForEachStep;
    return weights;
  }
  static auto features(const Board& board) { return loa::features(board); }
};

}  // namespace vmakni::loa
