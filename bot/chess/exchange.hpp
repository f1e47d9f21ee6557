#pragma once

#include "protocol/games/chess/board.hpp"

namespace vmakni::chess {

/// Static exchange evaluation: whether the mover ends up more than `allowance` centipawns down if
/// both sides take on the move's square, cheapest piece first, for as long as it pays. Ignores
/// pins.
bool loses_exchange(const Board& board, Move move, int allowance);

}  // namespace vmakni::chess
