#pragma once

#include "protocol/games/chess/board.hpp"

namespace vmakni::chess {

/// Static exchange evaluation: whether the mover ends up more than `margin` centipawns down if
/// both sides take on the move's square, cheapest piece first, for as long as it pays. Ignores
/// pins.
bool fails_see(const Board& board, Move move, int margin);

}  // namespace vmakni::chess
