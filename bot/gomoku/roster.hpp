#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::gomoku {

Roster roster();

}  // namespace vmakni::gomoku
