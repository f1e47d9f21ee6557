#pragma once
// A linear evaluation. Each term has one weight for the middle game and one for the ending, and the
// two are blended by the pieces left.

#include <array>

#include "protocol/games/chess/board.hpp"

namespace vmakni::chess {

/// Where each group of terms starts. Ranks count from the owner's side, and files from the edge.
enum Term {
  kMaterial = 0,                     // By piece.
  kRank = kMaterial + 5,             // By piece and rank.
  kFile = kRank + 6 * 8,             // By piece and file.
  kMobility = kFile + 6 * 4,         // By piece, for each square.
  kCramped = kMobility + 5,          // By piece, for each square short of four.
  kNearKing = kCramped + 5,          // By piece, for each square attacked round the enemy king.
  kSafeCheck = kNearKing + 5,        // By piece.
  kKingAttackers = kSafeCheck + 5,   // By their number.
  kThreatened = kKingAttackers + 5,  // By a lesser piece: for the mover, then for the other side.
  kHanging = kThreatened + 2,        // Likewise.
  kPassed = kHanging + 2,            // By rank.
  kPassedFree = kPassed + 8,         // By rank, if it can step forward safely.
  kConnected = kPassedFree + 8,      // By rank.
  kPassedOwnKing =
      kConnected + 8,  // For each step between a king and a passed pawn, times its rank.
  kPassedEnemyKing,
  kIsolated,
  kDoubled,
  kShieldClose,
  kShieldFar,
  kKingOnOpenFile,
  kWeakNearKing,
  kRookOnOpenFile,
  kRookOnHalfOpenFile,
  kOutpost,
  kBishopPair,
  kBishopBlockers,
  kTempo,
  kTerms
};

/// In centipawns: middle game and ending, term by term.
using Weights = std::array<int, 2 * kTerms>;
/// The textbook worth of each Piece.
constexpr std::array<int, 7> kPieceWorth = {100, 320, 330, 500, 950, 0, 0};

/// For the side to move.
int evaluate(const Board& board, const Weights& weights);
/// What each weight is multiplied by, before endings that are known to be drawn or won.
std::array<float, 2 * kTerms> features(const Board& board);

}  // namespace vmakni::chess
