#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::connect4 {

PlayerType solver_player();

}  // namespace vmakni::connect4
