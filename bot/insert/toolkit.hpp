#pragma once

#include "bot/search/toolkit.hpp"
#include "protocol/games/insert.hpp"

namespace vmakni::insert {

struct Toolkit : search::BasicToolkit<State> {
  static constexpr int kScale = 2;
  static std::vector<search::Evaluator<State>> evaluators();
};

}  // namespace vmakni::insert
