#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::insert {

PlayerType six_player();

}  // namespace vmakni::insert
