#include "bot/gomoku/roster.hpp"

#include "bot/driver/random_player.hpp"
#include "bot/gomoku/classic.hpp"
#include "bot/gomoku/strong.hpp"
#include "bot/gomoku/toolkit.hpp"
#include "bot/search/players.hpp"
#include "protocol/games/gomoku/state.hpp"

namespace vmakni::gomoku {

Roster roster() {
  return search::with_searches<Toolkit>(
      {State::kName,
       {strong_player(), classic_player(), random_player<State>()},
       {{"strong", {{"rule", "freestyle"}}, "7,7 7,6 9,5 8,6 7,4", 300000},
        {"strong", {{"rule", "renju"}}, "7,7 7,6 7,8 8,8 8,5 6,7", 300000}}});
}

}  // namespace vmakni::gomoku
