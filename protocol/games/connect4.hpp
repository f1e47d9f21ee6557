#pragma once
// Connect Four on 7 columns of 6. A set of cells is a number with these bits; the spare bit on top
// of each column keeps a line from running on into the next.
//
//     .  .  .  .  .  .  .
//     5 12 19 26 33 40 47
//     :                 :
//     0  7 14 21 28 35 42

#include <array>
#include <string>
#include <string_view>

#include "protocol/fields.hpp"
#include "protocol/games/state.hpp"
#include "protocol/random.hpp"

namespace vmakni::connect4 {

using Cells = std::uint64_t;

constexpr int kColumns = 7;
constexpr int kRows = 6;
constexpr int kCells = kColumns * kRows;
constexpr int kStride = kRows + 1;
constexpr Cells kFirstColumn = (Cells{1} << kRows) - 1;
constexpr Cells kBottomRow = ((Cells{1} << kColumns * kStride) - 1) / ((1 << kStride) - 1);
constexpr Cells kBoard = kBottomRow * kFirstColumn;
/// The distances between neighbours: up, across, and the two diagonals.
constexpr std::array<int, 4> kSteps = {1, kStride, kStride - 1, kStride + 1};

constexpr Cells column_cells(int column) { return kFirstColumn << column * kStride; }
/// The lowest free cell of each column.
constexpr Cells playable(Cells taken) { return (taken + kBottomRow) & kBoard; }

inline bool has_four(Cells stones) {
  Cells fours = 0;
  for (const int step : kSteps) {
    const Cells pairs = stones & stones >> step;
    fours |= pairs & pairs >> 2 * step;
  }
  return fours != 0;
}

/// A move is a column, from 0.
class State {
 public:
  static constexpr const char* kName = "connect4";
  static constexpr bool kScored = false;

  static Fields complete(const Fields& given, Random* dealer);
  explicit State(const Fields& /*setup*/ = {}) {}

  int to_move() const { return played_ % 2; }
  bool over() const { return won_ || played_ == kCells; }
  MoveList<kColumns> legal_moves() const;
  void play(Move column);
  std::uint64_t hash() const { return mix(stones_[0] + taken()); }
  double points(int seat) const { return won_ ? seat != to_move() : 0.5; }
  const char* reason() const { return won_ ? "four" : "full"; }
  std::string view() const;
  std::string move_text(Move column) const { return std::to_string(column + 1); }
  Move parse_move(std::string_view text) const;

  Cells stones(int seat) const { return stones_[seat]; }
  Cells taken() const { return stones_[0] | stones_[1]; }
  int played() const { return played_; }

 private:
  std::array<Cells, 2> stones_{};
  int played_ = 0;
  bool won_ = false;  // By the last move.
};

GameType game_type();

}  // namespace vmakni::connect4
