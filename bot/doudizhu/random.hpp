#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::doudizhu {

PlayerType random_player();

}  // namespace vmakni::doudizhu
