#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::insert {

PlayerType solver_player();

}  // namespace vmakni::insert
