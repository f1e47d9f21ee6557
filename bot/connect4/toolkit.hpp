#pragma once

#include "bot/search/toolkit.hpp"
#include "protocol/games/connect4.hpp"

namespace vmakni::connect4 {

struct Toolkit : search::BasicToolkit<State> {
  static std::vector<search::Evaluator<State>> evaluators();
};

}  // namespace vmakni::connect4
