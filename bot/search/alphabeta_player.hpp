#pragma once

#include "bot/search/alphabeta.hpp"
#include "bot/search/search_player.hpp"

namespace vmakni::search {

template <class Toolkit>
PlayerType alphabeta_player() {
  return search_player<Toolkit, AlphaBeta>("alphabeta", "alpha-beta, with a table and history",
                                           SettingsOf::kAlphaBeta);
}

}  // namespace vmakni::search
