#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::kalah {

PlayerType solver_player();

}  // namespace vmakni::kalah
