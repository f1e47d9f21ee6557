#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::chess {

Roster roster();

}  // namespace vmakni::chess
