#pragma once

#include "bot/search/alphabeta.hpp"
#include "bot/search/search_player.hpp"

namespace vmakni::search {

/// Pearl's Scout: asks of each move only "is it better than the best so far?", which is cheap, and
/// works out its value only if it is.
template <class Toolkit>
class Scout {
 public:
  using State = typename Toolkit::State;
  static constexpr bool kProves = true;

  Scout(Tree<Toolkit>& tree, const Options& options) : tree_(tree), alphabeta_(tree, options) {}

  Result search(const State& state, int depth) {
    if (tree_.is_leaf(state, depth) || tree_.type(state) == NodeType::kChance) {
      return {kNoMove, alphabeta_.value(state, depth, -kInfinity, kInfinity)};
    }
    Result best = {kNoMove, 0};
    if (!tree_.visit()) return best;
    const bool maximising = tree_.type(state) == NodeType::kMax;
    for (const Move move : tree_.moves(state)) {
      const State child = tree_.child(state, move);
      if (best.move == kNoMove || beats(child, depth - 1, best.value, maximising)) {
        best = {move, search(child, depth - 1).value};
      }
    }
    return best;
  }

 private:
  bool beats(const State& state, int depth, Value bar, bool maximising) {
    return maximising ? alphabeta_.value(state, depth, bar, just_above(bar)) > bar
                      : alphabeta_.value(state, depth, just_below(bar), bar) < bar;
  }

  Tree<Toolkit>& tree_;
  AlphaBeta<Toolkit> alphabeta_;
};

template <class Toolkit>
PlayerType scout_player() {
  return search_player<Toolkit, Scout>("scout", "tests each move before it values it",
                                       SettingsOf::kAlphaBeta);
}

}  // namespace vmakni::search
