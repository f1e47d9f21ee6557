#pragma once

#include "protocol/games/game.hpp"

namespace vmakni::doudizhu {

/// Dou Dizhu under the `douzero` or the `botzone` rules.
GameType game_type();

}  // namespace vmakni::doudizhu
