#pragma once

#include "bot/search/alphabeta_player.hpp"
#include "bot/search/minimax_player.hpp"
#include "bot/search/mtdf_player.hpp"
#include "bot/search/om_player.hpp"
#include "bot/search/prom_player.hpp"

namespace vmakni::search {

/// The roster with every general search added.
template <class Toolkit>
Roster with_searches(Roster roster) {
  roster.players.insert(roster.players.end(),
                        {minimax_player<Toolkit>(), alphabeta_player<Toolkit>(),
                         mtdf_player<Toolkit>(), om_player<Toolkit>(), prom_player<Toolkit>()});
  return roster;
}

}  // namespace vmakni::search
