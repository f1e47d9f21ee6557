#include "bot/chess/strong.hpp"

#include "bot/chess/rules.hpp"
#include "bot/search/selective/player.hpp"

namespace vmakni::chess {

PlayerType strong_player() { return search::selective_player<Rules>(); }

}  // namespace vmakni::chess
