#pragma once

#include "bot/search/mtdf.hpp"
#include "bot/search/search_player.hpp"

namespace vmakni::search {

template <class Toolkit>
PlayerType mtdf_player() {
  return search_player<Toolkit, Mtdf>("mtdf", "MTD(f): null-window searches over a table",
                                      SettingsOf::kAlphaBeta);
}

}  // namespace vmakni::search
