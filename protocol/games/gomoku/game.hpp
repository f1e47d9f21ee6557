#pragma once

#include "protocol/games/game.hpp"

namespace vmakni::gomoku {

GameType game_type();

}  // namespace vmakni::gomoku
