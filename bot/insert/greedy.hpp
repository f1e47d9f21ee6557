#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::insert {

PlayerType greedy_player();

}  // namespace vmakni::insert
