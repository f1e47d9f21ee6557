#include "bot/insert/roster.hpp"

#include "bot/driver/random_player.hpp"
#include "bot/insert/bait.hpp"
#include "bot/insert/classic.hpp"
#include "bot/insert/greedy.hpp"
#include "bot/insert/six.hpp"
#include "bot/insert/solver.hpp"
#include "bot/insert/strong.hpp"
#include "bot/insert/toolkit.hpp"
#include "bot/search/players.hpp"

namespace vmakni::insert {

Roster roster() {
  const Fields setup = {
      {"deal", "CABDADBDDCCAADDABACAADACDBDCCABACCBCCABDABDDDAACBADBDACCBDBCAADB"}};
  const std::string middle_game = "7 14 15 2 12 2 1 1 4 4 12 8 10 4 11 11 11 13 9 11";
  const std::string against_six = "8 6 9 6 10 6 7 6 14 6 9 6 8 6 15 6";
  return search::with_searches<Toolkit>(
      {State::kName,
       {strong_player(), solver_player(), classic_player(), six_player(), greedy_player(),
        bait_player(), random_player<State>()},
       {{"strong:model=off", setup, middle_game, 1500000},
        {"strong", setup, middle_game, 1500000},
        {"strong", setup, against_six, 1000000}}});
}

}  // namespace vmakni::insert
