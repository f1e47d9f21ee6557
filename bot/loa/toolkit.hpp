#pragma once

#include "bot/search/toolkit.hpp"
#include "protocol/games/loa.hpp"

namespace vmakni::loa {

struct Toolkit : search::BasicToolkit<State> {
  static std::vector<search::Evaluator<State>> evaluators();
};

}  // namespace vmakni::loa
