#pragma once
// A Connect Four position for searching: it knows each side's threats, the free cells that would
// complete a four.

#include "protocol/games/connect4.hpp"
#include "protocol/games/squares.hpp"

namespace vmakni::connect4 {

using squares::count;

/// Rows 1, 3 and 5 from the bottom, which fall to the first player if the second just answers.
constexpr Cells kOddRows = kBottomRow * 0b010101;
constexpr Cells kEvenRows = kBoard ^ kOddRows;

/// The cells, free or not, that would give `stones` a four.
constexpr Cells completions(Cells stones) {
  Cells cells = stones << 1 & stones << 2 & stones << 3;
  for (const int step : {kStride - 1, kStride, kStride + 1}) {
    const Cells after_two = stones << step & stones << 2 * step;
    const Cells before_two = stones >> step & stones >> 2 * step;
    cells |= (after_two & (stones << 3 * step | stones >> step)) |
             (before_two & (stones >> 3 * step | stones << step));
  }
  return cells & kBoard;
}

/// The cells above any of `cells`.
constexpr Cells above(Cells cells) {
  const Cells capped = cells | kBottomRow << kRows;
  return kBoard & ~(capped ^ (capped - kBottomRow));
}

struct Board {
  Cells own;  // Of the side to move.
  Cells taken;
  Cells own_threats;
  Cells enemy_threats;
  int played;

  explicit Board(const State& state)
      : own(state.stones(state.to_move())),
        taken(state.taken()),
        own_threats(completions(own) & ~taken),
        enemy_threats(completions(enemy()) & ~taken),
        played(state.played()) {}
  Board() = default;

  Cells enemy() const { return own ^ taken; }
  /// Unique, and below 2^49.
  std::uint64_t key() const { return own + taken; }
  Cells winning_moves() const { return playable(taken) & own_threats; }

  /// The moves after which the enemy cannot win at once.
  Cells safe_moves() const {
    const Cells forced = playable(taken) & enemy_threats;
    if (squares::several(forced)) return 0;
    return (forced ? forced : playable(taken)) & ~(enemy_threats >> 1);
  }

  Board after(Cells cell) const {
    Board next;
    next.own = enemy();
    next.taken = taken | cell;
    next.own_threats = enemy_threats & ~cell;
    next.enemy_threats = completions(own | cell) & ~next.taken;
    next.played = played + 1;
    return next;
  }

  void play(Move column) { *this = after(playable(taken) & column_cells(column)); }
};

/// An upper bound for the first player, to move. The second can answer each move in an odd row on
/// top of it, and each in an even row with another such. The first then gets at most the odd rows
/// and what is playable now, and nothing above a threat that falls to the second.
inline int claimeven_bound(const Board& board) {
  const Cells answers = kEvenRows & ~(board.taken | playable(board.taken));
  const Cells within_reach =
      kBoard & ~(board.taken | answers | above(board.enemy_threats & answers));
  if (has_four(board.own | within_reach)) return kCells;
  return has_four(board.enemy() | answers) ? -1 : 0;
}

/// Central columns lie in more lines, so they are tried first.
constexpr std::array<Move, kColumns> kCentreFirst = {3, 2, 4, 1, 5, 0, 6};

}  // namespace vmakni::connect4
