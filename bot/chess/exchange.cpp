#include "bot/chess/exchange.hpp"

#include <cassert>

#include "bot/chess/evaluation.hpp"

namespace vmakni::chess {

bool fails_see(const Board& board, Move move, int margin) {
  assert(board.side(board.to_move()) & bit(origin(move)));
  const int square = target(move);
  Piece at_stake = board.piece_on(origin(move));
  // What the side that took last has to spare, if it loses nothing more.
  int spare = kPieceWorth[board.captured_by(move)] + margin;
  if (spare < 0) return true;
  Bitboard occupied = board.occupied() ^ bit(origin(move));
  int last_taker = board.to_move();
  while (spare < kPieceWorth[at_stake]) {
    const Bitboard attackers = board.attackers(square, occupied) & occupied & ~bit(square);
    const Bitboard takers = attackers & board.side(last_taker ^ 1);
    if (!takers) break;
    auto cheapest = kPawn;
    while (!(takers & board.pieces(cheapest))) cheapest = static_cast<Piece>(cheapest + 1);
    if (cheapest == kKing && attackers != takers) break;
    spare = kPieceWorth[at_stake] - spare - 1;
    at_stake = cheapest;
    occupied ^= bit(lowest(takers & board.pieces(cheapest)));
    last_taker ^= 1;
  }
  return last_taker != board.to_move();
}

}  // namespace vmakni::chess
