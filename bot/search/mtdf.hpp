#pragma once

#include "bot/search/alphabeta.hpp"

namespace vmakni::search {

/// Plaat's MTD(f): closes in on the value by asking only "is it at least this?", starting from the
/// last search's value. The table keeps the passes from repeating each other's work.
template <class Toolkit>
class Mtdf {
 public:
  using State = typename Toolkit::State;
  static constexpr bool kProves = true;

  Mtdf(Tree<Toolkit>& tree, const Options& options) : tree_(tree), alphabeta_(tree, options) {}

  Result search(const State& state, int depth) {
    Value lower = -kInfinity;
    Value upper = kInfinity;
    Value guess = last_value_;
    while (lower < upper) {
      const Value beta = guess == lower ? just_above(guess) : guess;
      guess = alphabeta_.value(state, depth, just_below(beta), beta);
      if (tree_.stopped()) return {kNoMove, 0};
      (guess < beta ? upper : lower) = guess;
    }
    last_value_ = guess;
    return {first_move_worth(guess, state, depth), guess};
  }

 private:
  Move first_move_worth(Value value, const State& state, int depth) {
    const auto moves = tree_.moves(state);
    for (int i = 0; i + 1 < moves.size(); ++i) {
      const State child = tree_.child(state, moves[i]);
      if (alphabeta_.value(child, depth - 1, just_below(value), value) >= value) return moves[i];
    }
    return moves[moves.size() - 1];
  }

  Tree<Toolkit>& tree_;
  AlphaBeta<Toolkit> alphabeta_;
  Value last_value_ = 0;
};

}  // namespace vmakni::search
