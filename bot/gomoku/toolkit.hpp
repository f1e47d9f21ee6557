#pragma once

#include "bot/search/toolkit.hpp"
#include "protocol/games/gomoku/state.hpp"

namespace vmakni::gomoku {

struct Toolkit : search::BasicToolkit<State> {
  static constexpr bool kSearchesAllMoves = false;
  /// The legal points near a stone, those that touch one first.
  static MoveList<kMaxPoints> moves(const State& state);
  static std::vector<search::Evaluator<State>> evaluators();
};

}  // namespace vmakni::gomoku
