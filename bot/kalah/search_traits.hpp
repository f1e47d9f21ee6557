#pragma once

#include <memory>

#include "bot/kalah/board.hpp"
#include "bot/search/selective/traits.hpp"

namespace vmakni::kalah {

/// Kalah as the selective search sees it. It plays for the widest margin.
struct SearchTraits : search::BasicTraits {
  using State = kalah::State;
  using Board = kalah::Board;
  using Moves = MoveList<kMaxHoles>;
  static constexpr int kScale = kSeed;
  static constexpr int kMoveKinds = 2 * kMaxHoles * kMaxHoles;
  static constexpr int kQuiescencePlies = 6;

  std::shared_ptr<const Sowings> sowings;  // Boards point into it, whichever copy made them.

  explicit SearchTraits(const State& root) : sowings(std::make_shared<Sowings>(root)) {}
  Board board(const State& state) const { return {state, *sowings}; }
  int to_move(const Board& board) const { return board.to_move; }
  std::uint64_t key(const Board& board) const { return board.rows_hash() + board.lead; }
  int evaluate(const Board& board) const { return estimate(board); }
  int tactical_score(const Board& board, Move hole) const { return board.tactical_score(hole); }

  int kind(const Board& board, Move hole) const {
    return (board.to_move * kMaxHoles + hole) * kMaxHoles +
           std::min<int>(board.own[hole], kMaxHoles - 1);
  }

  std::optional<int> result(const Board& board) const {
    if (!board.over()) return std::nullopt;
    return kSeed * board.final_lead();
  }

  Moves moves(const Board& board, int least_score = 0) const {
    Moves holes;
    for (int hole = 0; hole < sowings->holes(); ++hole) {
      if (board.own[hole] && (least_score == 0 || board.tactical_score(hole) >= least_score))
        holes.push_back(hole);
    }
    return holes;
  }

  Moves forcing_moves(const Board& board) const { return moves(board, 1); }
};

}  // namespace vmakni::kalah
