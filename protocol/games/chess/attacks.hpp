#pragma once
// Where each piece attacks. Sliders use Gerd Isenberg's kindergarten bitboards: a multiplication
// gathers the six inner squares of a line into an index, and the tables take only 8 KB.

#include "protocol/games/squares.hpp"

namespace vmakni::chess {

using namespace squares;

enum Colour { kWhite, kBlack };

struct AttackTables {
  Bitboard knight[64];
  Bitboard king[64];
  Bitboard across[8][64];   // By file and inner squares: the files attacked, on every rank.
  Bitboard upright[8][64];  // By rank and inner squares: the attacks along file a.
};
extern const AttackTables kAttacks;

/// The set moved one rank up the board, as `colour` sees it.
constexpr Bitboard advanced(int colour, Bitboard set) {
  return colour == kWhite ? set << 8 : set >> 8;
}

constexpr Bitboard pawn_attacks(int colour, Bitboard pawns) {
  return advanced(colour, west(pawns) | east(pawns));
}

constexpr int upright_index(Bitboard on_file_a) {
  constexpr Bitboard kDiagonalC2H7 = 0x0080402010080400ULL;
  return static_cast<int>(on_file_a * kDiagonalC2H7 >> 58);
}

/// For the axes that have one square on each file.
inline Bitboard across_attacks(int square, Axis axis, Bitboard occupied) {
  const Bitboard line = kGeometry.line[square][axis];
  return line & kAttacks.across[file_of(square)][(line & occupied) * (kFileA << 1) >> 58];
}

inline Bitboard bishop_attacks(int square, Bitboard occupied) {
  return across_attacks(square, kRising, occupied) | across_attacks(square, kFalling, occupied);
}

inline Bitboard rook_attacks(int square, Bitboard occupied) {
  const int index = upright_index(occupied >> file_of(square) & kFileA);
  return kAttacks.upright[rank_of(square)][index] << file_of(square) |
         across_attacks(square, kAlongRank, occupied);
}

}  // namespace vmakni::chess
