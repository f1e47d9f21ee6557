#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::kalah {

PlayerType strong_player();

}  // namespace vmakni::kalah
