#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::insert {

PlayerType bait_player();

}  // namespace vmakni::insert
