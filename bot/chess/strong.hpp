#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::chess {

PlayerType strong_player();

}  // namespace vmakni::chess
