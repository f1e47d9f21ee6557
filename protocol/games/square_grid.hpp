#pragma once
// Apart from squares.hpp, which goes into submissions and needs no Game.

#include <vector>

#include "protocol/games/game.hpp"
#include "protocol/games/squares.hpp"

namespace vmakni::squares {

/// A view begins with the eighth rank.
inline std::vector<GridPoint> grid_points(Bitboard set) {
  std::vector<GridPoint> points;
  while (set) {
    const int square = take_lowest(set);
    points.push_back({file_of(square), 7 - rank_of(square)});
  }
  return points;
}

}  // namespace vmakni::squares
