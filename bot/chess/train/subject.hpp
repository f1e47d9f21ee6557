#pragma once

#include "bot/chess/search_traits.hpp"

namespace vmakni::chess {

/// For SelfPlayTrainer. It starts from nothing but the textbook worth of the pieces.
struct Subject {
  using Traits = chess::SearchTraits;
  static constexpr const char* kGame = "chess";

  static Weights first_weights() {
    Weights weights{};
    for (int i = 0; i < 2 * kKing; ++i) weights[2 * kMaterial + i] = kPieceWorth[i / 2];
    return weights;
  }
  static auto features(const Board& board) { return chess::features(board); }
};

}  // namespace vmakni::chess
