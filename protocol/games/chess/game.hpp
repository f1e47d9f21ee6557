#pragma once

#include "protocol/games/game.hpp"

namespace vmakni::chess {

GameType game_type();

}  // namespace vmakni::chess
