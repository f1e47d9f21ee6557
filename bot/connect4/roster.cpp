#include "bot/connect4/roster.hpp"

#include "bot/connect4/solver.hpp"
#include "bot/connect4/strong.hpp"
#include "bot/connect4/toolkit.hpp"
#include "bot/driver/random_player.hpp"
#include "bot/search/players.hpp"

namespace vmakni::connect4 {

Roster roster() {
  return search::with_searches<Toolkit>({State::kName,
                                         {strong_player(), solver_player(), random_player<State>()},
                                         {{"solver", {}, "4 4 4 4 3 5 2 1", 1500000}}});
}

}  // namespace vmakni::connect4
