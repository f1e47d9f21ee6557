#pragma once
// The bot of the article "A discussion of Gomoku algorithms": a table of shapes for each side, a
// short lookahead of forcing moves, and defence by running that lookahead for the opponent.

#include "bot/driver/player.hpp"

namespace vmakni::gomoku {

PlayerType classic_player();

}  // namespace vmakni::gomoku
