#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::connect4 {

PlayerType strong_player();

}  // namespace vmakni::connect4
