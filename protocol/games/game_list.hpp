#pragma once

#include <string_view>
#include <vector>

#include "protocol/games/game.hpp"

namespace vmakni {

const std::vector<GameType>& game_types();

/// Throws an InputError that lists the games.
const GameType& find_game(std::string_view name);

}  // namespace vmakni
