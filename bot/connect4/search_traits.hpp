#pragma once

#include "bot/connect4/weights.hpp"
#include "bot/search/selective/traits.hpp"

namespace vmakni::connect4 {

/// Connect Four as the selective search sees it.
struct SearchTraits : search::BasicTraits {
  using State = connect4::State;
  using Board = connect4::Board;
  using Moves = MoveList<kColumns>;
  static constexpr int kScale = 1000;  // So that an estimate is smaller than any exact win.
  static constexpr int kMoveKinds = 2 * kColumns * kStride;

  const Weights* weights = &kTrainedWeights;

  explicit SearchTraits(const State& /*root*/) {}
  Board board(const State& state) const { return Board(state); }
  int to_move(const Board& board) const { return board.played % 2; }
  std::uint64_t key(const Board& board) const { return mix(board.key()); }
  bool in_check(const Board& board) const { return playable(board.taken) & board.enemy_threats; }
  int evaluate(const Board& board) const { return connect4::evaluate(board, *weights); }
  Moves forcing_moves(const Board& /*board*/) const { return {}; }

  int kind(const Board& board, Move column) const {
    return 2 * squares::lowest(playable(board.taken) & column_cells(column)) + to_move(board);
  }

  std::optional<int> result(const Board& board) const {
    if (has_four(board.enemy())) return -search::kWin;
    if (board.played == kCells) return 0;
    if (board.winning_moves()) return search::kWin - 1;
    if (!board.safe_moves()) return 2 - search::kWin;
    return std::nullopt;
  }

  /// Leaves out moves that lose at once, unless all do.
  Moves moves(const Board& board) const {
    Cells cells = board.winning_moves() ? board.winning_moves() : board.safe_moves();
    if (!cells) cells = playable(board.taken);
    Moves columns;
    for (const Move column : kCentreFirst) {
      if (cells & column_cells(column)) columns.push_back(column);
    }
    return columns;
  }
};

}  // namespace vmakni::connect4
