#pragma once
// The 8x8 board of chess and Lines of Action. Square 0 is a1, 7 is h1 and 63 is h8.

#include <cstdint>
#include <string>
#include <string_view>

namespace vmakni::squares {

/// A set of squares, one bit each.
using Bitboard = std::uint64_t;

constexpr int kNoSquare = 64;
constexpr Bitboard kFileA = 0x0101010101010101ULL;
constexpr Bitboard kFileH = kFileA << 7;
constexpr Bitboard kRank1 = 0xff;
constexpr Bitboard kDarkSquares = 0xaa55aa55aa55aa55ULL;

constexpr int file_of(int square) { return square & 7; }
constexpr int rank_of(int square) { return square >> 3; }
constexpr bool on_board(int file, int rank) { return ((file | rank) & ~7) == 0; }
constexpr Bitboard bit(int square) { return Bitboard{1} << square; }
constexpr bool several(Bitboard set) { return (set & (set - 1)) != 0; }
constexpr Bitboard west(Bitboard set) { return (set & ~kFileA) >> 1; }
constexpr Bitboard east(Bitboard set) { return (set & ~kFileH) << 1; }

/// The set and every square that touches it.
constexpr Bitboard grown(Bitboard set) {
  const Bitboard wide = set | west(set) | east(set);
  return wide | wide << 8 | wide >> 8;
}

/// Spelled out, since without the instruction the builtin is a slow library call.
constexpr int count(Bitboard set) {
  set -= set >> 1 & 0x5555555555555555ULL;
  set = (set & 0x3333333333333333ULL) + (set >> 2 & 0x3333333333333333ULL);
  return static_cast<int>(((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0fULL) * kFileA >> 56);
}

/// These two need a set that is not empty.
inline int lowest(Bitboard set) { return __builtin_ctzll(set); }
inline int take_lowest(Bitboard& set) {
  const int square = lowest(set);
  set &= set - 1;
  return square;
}

enum Axis { kAlongRank, kAlongFile, kRising, kFalling, kAxes };

struct Geometry {
  Bitboard line[64][kAxes];     // Through the square, from edge to edge, without the square.
  Bitboard between[64][64];     // Without the ends; empty unless they share a line.
  Bitboard at_distance[64][9];  // So many steps away along any line.
};
extern const Geometry kGeometry;

std::string square_text(int square);
/// kNoSquare unless the text is like "e4".
int parse_square(std::string_view text);

}  // namespace vmakni::squares
