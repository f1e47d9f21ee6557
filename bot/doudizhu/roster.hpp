#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::doudizhu {

Roster roster();

}  // namespace vmakni::doudizhu
