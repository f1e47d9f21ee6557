#pragma once

#include "bot/search/opponent_model.hpp"
#include "bot/search/search_player.hpp"

namespace vmakni::search {

template <class Toolkit>
PlayerType om_player() {
  return search_player<Toolkit, OpponentModel>("om", "searches against one model of the opponent",
                                               SettingsOf::kOm);
}

}  // namespace vmakni::search
