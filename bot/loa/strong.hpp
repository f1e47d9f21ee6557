#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::loa {

PlayerType strong_player();

}  // namespace vmakni::loa
