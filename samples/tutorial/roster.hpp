#pragma once

#include "bot/driver/random_player.hpp"
#include "bot/search/players.hpp"
#include "samples/tutorial/nim.hpp"
#include "samples/tutorial/scout.hpp"

namespace vmakni::nim {

struct Toolkit : search::BasicToolkit<State> {
  static int no_idea(const State& /*state*/) { return 0; }

  /// Bouton's rule: the mover wins unless the heaps' bits cancel out.
  static int nim_sum(const State& state) {
    const bool mover_wins = (state.heaps()[0] ^ state.heaps()[1] ^ state.heaps()[2]) != 0;
    return mover_wins == (state.to_move() == 0) ? 100 : -100;
  }

  static std::vector<search::Evaluator<State>> evaluators() {
    return {{"sum", search::result_or<Toolkit, nim_sum>},
            {"none", search::result_or<Toolkit, no_idea>}};
  }
};

inline Roster roster() {
  PlayerType strong = search::alphabeta_player<Toolkit>();
  strong.name = "strong";
  return search::with_searches<Toolkit>(
      {State::kName, {strong, random_player<State>(), search::scout_player<Toolkit>()}, {}});
}

}  // namespace vmakni::nim
