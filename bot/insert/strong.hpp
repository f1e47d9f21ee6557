#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::insert {

PlayerType strong_player();

}  // namespace vmakni::insert
