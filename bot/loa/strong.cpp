#include "bot/loa/strong.hpp"

#include "bot/loa/rules.hpp"
#include "bot/search/selective/player.hpp"

namespace vmakni::loa {

PlayerType strong_player() { return search::selective_player<Rules>(); }

}  // namespace vmakni::loa
