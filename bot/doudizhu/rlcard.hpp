#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::doudizhu {

PlayerType rlcard_player();

}  // namespace vmakni::doudizhu
