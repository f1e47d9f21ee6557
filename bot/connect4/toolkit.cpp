#include "bot/connect4/toolkit.hpp"

#include "bot/connect4/weights.hpp"

namespace vmakni::connect4 {
namespace {

int trained_estimate(const State& state) {
  return (state.to_move() == 0 ? 1 : -1) * evaluate(Board(state), kTrainedWeights);
}

/// Each stone counts once for every line of four that passes through its cell.
int centre_estimate(const State& state) {
  int score = 0;
  for (const int step : kSteps) {
    const Cells starts = kBoard & kBoard >> step & kBoard >> 2 * step & kBoard >> 3 * step;
    for (int place = 0; place < 4; ++place) {
      const Cells cells = starts << place * step;
      score += count(state.stones(0) & cells) - count(state.stones(1) & cells);
    }
  }
  return score;
}

}  // namespace

std::vector<search::Evaluator<State>> Toolkit::evaluators() {
  return {{"trained", search::result_or<Toolkit, trained_estimate>},
          {"centre", search::result_or<Toolkit, centre_estimate>}};
}

}  // namespace vmakni::connect4
