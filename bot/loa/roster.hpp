#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::loa {

Roster roster();

}  // namespace vmakni::loa
