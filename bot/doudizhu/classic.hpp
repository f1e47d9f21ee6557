#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::doudizhu {

PlayerType classic_player();

}  // namespace vmakni::doudizhu
