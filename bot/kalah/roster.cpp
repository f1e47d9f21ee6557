#include "bot/kalah/roster.hpp"

#include "bot/driver/random_player.hpp"
#include "bot/kalah/solver.hpp"
#include "bot/kalah/strong.hpp"
#include "bot/kalah/toolkit.hpp"
#include "bot/search/players.hpp"

namespace vmakni::kalah {

Roster roster() {
  return search::with_searches<Toolkit>(
      {State::kName,
       {strong_player(), solver_player(), random_player<State>()},
       {{"solver", {{"seeds", "3"}}, "", 1000000}, {"mtdf", {}, "", 1000000}}});
}

}  // namespace vmakni::kalah
