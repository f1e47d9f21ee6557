#include "bot/loa/toolkit.hpp"

#include "bot/loa/weights.hpp"

namespace vmakni::loa {
namespace {

int trained_estimate(const State& state) {
  return (state.to_move() == 0 ? 1 : -1) * evaluate(state.board(), kTrainedWeights);
}

int spread_estimate(const State& state) {
  return spread(state.board().pieces[1]) - spread(state.board().pieces[0]);
}

/// How far in from the edge a side's pieces stand on average, in hundredths of a step.
int centre_estimate(const State& state) {
  const auto inwardness = [](Bitboard pieces) {
    int steps = 0;
    for (int ring = 1; ring < 4; ++ring)
      steps += ring * squares::count(pieces & ring_squares(ring));
    return 100 * steps / squares::count(pieces);
  };
  return inwardness(state.board().pieces[0]) - inwardness(state.board().pieces[1]);
}

}  // namespace

std::vector<search::Evaluator<State>> Toolkit::evaluators() {
  return {{"trained", search::result_or<Toolkit, trained_estimate>},
          {"centre", search::result_or<Toolkit, centre_estimate>},
          {"spread", search::result_or<Toolkit, spread_estimate>}};
}

}  // namespace vmakni::loa
