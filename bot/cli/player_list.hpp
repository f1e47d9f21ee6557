#pragma once

#include <vector>

#include "bot/driver/player.hpp"

namespace vmakni {

/// Every game's players. A submission has a list of its own, with one.
const std::vector<Roster>& rosters();

}  // namespace vmakni
