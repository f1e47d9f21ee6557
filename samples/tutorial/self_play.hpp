#pragma once

#include "bot/search/alphabeta.hpp"
#include "samples/tutorial/roster.hpp"

namespace vmakni::nim {

/// One game between two searches of fixed depth, with no judge and no driver.
inline State self_play(int depth) {
  State state(Fields{});
  Budget unlimited;
  search::Tree<Toolkit> tree;
  search::AlphaBeta<Toolkit> player(tree, search::Options{});
  while (!state.over()) {
    tree.begin(state.to_move(), search::Effort(unlimited));
    state.play(player.search(state, depth).move);
  }
  return state;
}

}  // namespace vmakni::nim
