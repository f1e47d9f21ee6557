#pragma once
// Black's fouls as Botzone's Renju-Official appears to judge them. It searches each line for fixed
// strings, so it counts threes that can never become a straight four, and misses some fours.

#include "protocol/games/gomoku/board.hpp"

namespace vmakni::gomoku {

/// Whether that judge forbids Black the empty `point`.
bool is_botzone_foul(const Board& board, Point point);

}  // namespace vmakni::gomoku
