#pragma once

#include "bot/connect4/search_traits.hpp"

namespace vmakni::connect4 {

/// For SelfPlayTrainer. It starts from nothing but a liking for threats.
struct Subject {
  using Traits = connect4::SearchTraits;
  static constexpr const char* kGame = "connect4";

  static Weights first_weights() {
    constexpr int kThreat = 30;
    Weights weights{};
    for (const int seat : {0, 1}) {
      weights[seat * kTerms + kOddThreats] = weights[seat * kTerms + kEvenThreats] = kThreat;
    }
    return weights;
  }
  static auto features(const Board& board) { return connect4::features(board); }
};

}  // namespace vmakni::connect4
