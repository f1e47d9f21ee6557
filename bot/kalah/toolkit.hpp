#pragma once

#include "bot/search/toolkit.hpp"
#include "protocol/games/kalah.hpp"

namespace vmakni::kalah {

struct Toolkit : search::BasicToolkit<State> {
  static constexpr int kScale = 32;
  static std::vector<search::Evaluator<State>> evaluators();
};

}  // namespace vmakni::kalah
