#include "bot/chess/toolkit.hpp"

#include "bot/chess/weights.hpp"

namespace vmakni::chess {
namespace {

int trained_estimate(const State& state) {
  return (state.to_move() == kWhite ? 1 : -1) * evaluate(state.board(), kTrainedWeights);
}

int material_estimate(const State& state) {
  int score = 0;
  for (const Piece piece : {kPawn, kKnight, kBishop, kRook, kQueen}) {
    score += kPieceWorth[piece] * (count(state.board().pieces(kWhite, piece)) -
                                   count(state.board().pieces(kBlack, piece)));
  }
  return score;
}

}  // namespace

std::vector<search::Evaluator<State>> Toolkit::evaluators() {
  return {{"trained", search::result_or<Toolkit, trained_estimate>},
          {"material", search::result_or<Toolkit, material_estimate>}};
}

}  // namespace vmakni::chess
