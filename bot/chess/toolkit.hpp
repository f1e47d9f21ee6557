#pragma once

#include "bot/search/toolkit.hpp"
#include "protocol/games/chess/state.hpp"

namespace vmakni::chess {

struct Toolkit : search::BasicToolkit<State> {
  static std::vector<search::Evaluator<State>> evaluators();
};

}  // namespace vmakni::chess
