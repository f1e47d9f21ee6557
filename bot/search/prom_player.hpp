#pragma once

#include "bot/search/opponent_model.hpp"
#include "bot/search/search_player.hpp"

namespace vmakni::search {

template <class Toolkit>
PlayerType prom_player() {
  return search_player<Toolkit, OpponentModel>("prom", "searches against a mix of opponent models",
                                               SettingsOf::kProm);
}

}  // namespace vmakni::search
