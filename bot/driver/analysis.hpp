#pragma once

#include <cstdint>

#include "bot/driver/player.hpp"
#include "protocol/games/position.hpp"

namespace vmakni {

/// Starts `player` in the seat to move and tells it the game so far, as a judge would.
void tell_position(Player& player, const Position& position, std::uint32_t seed);

}  // namespace vmakni
