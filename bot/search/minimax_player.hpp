#pragma once

#include "bot/search/minimax.hpp"
#include "bot/search/search_player.hpp"

namespace vmakni::search {

template <class Toolkit>
PlayerType minimax_player() {
  return search_player<Toolkit, Minimax>("minimax", "minimax, with no pruning",
                                         SettingsOf::kMinimax);
}

}  // namespace vmakni::search
