#include "bot/insert/toolkit.hpp"

namespace vmakni::insert {
namespace {

int margin_estimate(const State& state) {
  return Toolkit::kScale * static_cast<int>(state.points(0) - state.points(1));
}

/// The margin, and half of the most that the next tile can score: the reply may win some back.
int threat_estimate(const State& state) {
  int most = 0;
  for (const Move move : state.legal_moves()) {
    Board board = state.board();
    most = std::max(most, insert_tile(board, move, state.deal()[state.played()]));
  }
  return margin_estimate(state) + (state.to_move() == 0 ? most : -most) * Toolkit::kScale / 2;
}

}  // namespace

std::vector<search::Evaluator<State>> Toolkit::evaluators() {
  return {{"points", search::result_or<Toolkit, margin_estimate>},
          {"threat", search::result_or<Toolkit, threat_estimate>}};
}

}  // namespace vmakni::insert
