#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::gomoku {

PlayerType strong_player();

}  // namespace vmakni::gomoku
