#include "bot/cli/player_list.hpp"

#include "bot/chess/roster.hpp"
#include "bot/connect4/roster.hpp"
#include "bot/doudizhu/roster.hpp"
#include "bot/gomoku/roster.hpp"
#include "bot/insert/roster.hpp"
#include "bot/kalah/roster.hpp"
#include "bot/loa/roster.hpp"

namespace vmakni {

const std::vector<Roster>& rosters() {
  static const std::vector<Roster> kRosters = {
      insert::roster(), gomoku::roster(), doudizhu::roster(), connect4::roster(),
      kalah::roster(),  loa::roster(),    chess::roster(),
  };
  return kRosters;
}

}  // namespace vmakni
