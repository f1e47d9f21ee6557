#pragma once
// A linear evaluation, on the themes of Winands's program MIA: concentration, the centre, solid
// shapes, connections and mobility.

#include <array>

#include "protocol/games/loa.hpp"

namespace vmakni::loa {

enum Term {
  kPieces,
  kSpread,      // spread()
  kMeanSpread,  // The same for each piece, in eighths.
  kOffCentre,   // Of the centre of mass, in half squares.
  kGroups,
  kTwoGroups,
  kStragglers,  // Pieces outside the largest group.
  kOneStraggler,
  kTwoStragglers,
  kLoners,
  kStraightLinks,
  kDiagonalLinks,
  kSolidQuads,  // Squares of 2x2 with three or four of the side's pieces.
  kWalledIn,    // Enemy pieces one step inward from a piece on the edge.
  kBoxSides,    // Width plus height of the rectangle round the pieces.
  kInnerMoves,
  kEdgeMoves,
  kCaptures,
  kRing,  // Pieces on each ring round the centre, from the edge inward.
  kTempo = kRing + 4,
  kTerms
};

/// The mover's terms, then those of the other side.
using Weights = std::array<int, 2 * kTerms>;
using Features = std::array<int, 2 * kTerms>;

Features features(const Board& board);
/// For the side to move.
int evaluate(const Board& board, const Weights& weights);

/// King's steps from the centre of mass to all pieces, beyond the fewest that so many pieces need.
int spread(Bitboard pieces);
/// The squares `ring` steps in from the edge.
constexpr Bitboard ring_squares(int ring) {
  constexpr Bitboard kWithin[] = {~Bitboard{0}, 0x007e7e7e7e7e7e00, 0x00003c3c3c3c0000,
                                  0x0000001818000000, 0};
  return kWithin[ring] ^ kWithin[ring + 1];
}

}  // namespace vmakni::loa
