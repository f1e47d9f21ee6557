#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::connect4 {

Roster roster();

}  // namespace vmakni::connect4
