#pragma once
// Legal moves, made directly from checks and pins: no move is played to find out.

#include "protocol/games/chess/board.hpp"

namespace vmakni::chess {

Moves all_moves(const Board& board);
/// Captures and promotions to a queen.
Moves forcing_moves(const Board& board);
int count_moves(const Board& board);
/// Move sequences of exactly `depth` moves, whatever the draw rules say.
std::uint64_t count_sequences(const Board& board, int depth);

}  // namespace vmakni::chess
