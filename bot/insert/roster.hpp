#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::insert {

Roster roster();

}  // namespace vmakni::insert
