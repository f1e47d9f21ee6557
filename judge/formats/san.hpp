#pragma once
// Standard algebraic notation (SAN), in which PGN files write chess moves.

#include <string>
#include <string_view>

#include "protocol/games/chess/board.hpp"

namespace vmakni::chess {

/// Also takes the usual looser forms: 0-0, e8Q, Ng1-f3, g1f3, and marks such as ! or a missing +.
/// Throws an InputError unless the text names exactly one legal move.
Move parse_san(const Board& board, std::string_view text);
/// `move` must be legal.
std::string san_text(const Board& board, Move move);

}  // namespace vmakni::chess
