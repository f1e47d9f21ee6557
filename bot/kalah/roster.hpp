#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::kalah {

Roster roster();

}  // namespace vmakni::kalah
