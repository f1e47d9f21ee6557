#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::doudizhu {

PlayerType strong_player();

}  // namespace vmakni::doudizhu
