#pragma once

#include "bot/search/alphabeta_player.hpp"
#include "bot/search/mcts_player.hpp"
#include "bot/search/minimax_player.hpp"
#include "bot/search/mtdf_player.hpp"
#include "bot/search/om_player.hpp"
#include "bot/search/prom_player.hpp"

namespace vmakni::search {

/// The roster with every general search added. `toolkit` is the Toolkit's name and header.
template <class Toolkit>
Roster with_searches(Roster roster, const Snippet& toolkit = {}) {
  const auto add = [&](PlayerType type, const std::string& factory, const char* header) {
    if (!toolkit.code.empty()) {
      type.source = {"search::" + factory + "<" + toolkit.code + ">()", toolkit.headers};
      type.source.headers.emplace_back(header);
    }
    roster.players.push_back(std::move(type));
  };
  add(minimax_player<Toolkit>(), "minimax_player", "bot/search/minimax_player.hpp");
  add(alphabeta_player<Toolkit>(), "alphabeta_player", "bot/search/alphabeta_player.hpp");
  add(mtdf_player<Toolkit>(), "mtdf_player", "bot/search/mtdf_player.hpp");
  add(om_player<Toolkit>(), "om_player", "bot/search/om_player.hpp");
  add(prom_player<Toolkit>(), "prom_player", "bot/search/prom_player.hpp");
  add(mcts_player<Toolkit>(), "mcts_player", "bot/search/mcts_player.hpp");
  return roster;
}

}  // namespace vmakni::search
