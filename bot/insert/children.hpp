#pragma once
// The kernel as ordinary functions, for code that is not compiled once for each CPU level.

#include "bot/driver/cpu.hpp"
#include "bot/insert/bitboard.hpp"

namespace vmakni::insert {

struct KernelCalls {
  /// Plays all 15 moves.
  void (*expand)(const Bitboard& board, Tile tile, Children& children);
  /// Answers every child with the same move.
  void (*answer)(const Children& children, Lane lane, Tile tile, Children& answered);
  /// The most points that one move scores.
  int (*most_points)(const Bitboard& board, Tile tile);
  /// The children on which the next player can score with `tile`.
  LaneSet (*exposed)(const Children& children, Tile tile);
  /// For each child, the points that cascades built on it may bring, at `tile_value` for a tile.
  std::array<float, kLanes> (*promise)(const Children& children, float tile_value);
};

KernelCalls kernel_calls(bool avx2 = use_avx2());

}  // namespace vmakni::insert
