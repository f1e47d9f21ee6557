#pragma once

#include <cassert>

#include "bot/loa/weights.hpp"
#include "bot/search/selective/traits.hpp"

namespace vmakni::loa {

/// Lines of Action as the selective search sees it.
struct SearchTraits : search::BasicTraits {
  using State = loa::State;
  using Board = loa::Board;
  static constexpr int kMoveKinds = 2 * 64;
  static constexpr int kFutilityMargin = 110;
  static constexpr int kQuiescencePlies = 1;
  static constexpr bool kRepeats = true;
  static constexpr bool kNullMoves = true;

  const Weights* weights = &kTrainedWeights;
  bool mover_wins_ties;

  explicit SearchTraits(const State& root) : mover_wins_ties(root.mover_wins_ties()) {}
  Board board(const State& state) const { return state.board(); }
  int to_move(const Board& board) const { return board.to_move; }
  std::uint64_t key(const Board& board) const { return board.key(); }
  Moves moves(const Board& board) const { return board.moves(); }
  int kind(const Board& board, Move move) const { return 64 * board.to_move + target(move); }
  int evaluate(const Board& board) const { return loa::evaluate(board, *weights); }
  bool may_pass(const Board& /*board*/) const { return true; }
  Board pass(const Board& board) const { return {board.pieces, 1 - board.to_move}; }

  /// A capture; or a pass, across which no repetition is looked for.
  bool irreversible(const Board& before, const Board& after) const {
    return before.pieces[after.to_move] != after.pieces[after.to_move] ||
           before.pieces[before.to_move] == after.pieces[before.to_move];
  }

  std::optional<int> result(const Board& board) const {
    const bool own = connected(board.pieces[board.to_move]);
    const bool enemy = connected(board.pieces[1 - board.to_move]);
    if (!own && !enemy) return std::nullopt;
    if (own && enemy && !mover_wins_ties) return 0;
    return enemy ? -search::kWin : search::kWin;
  }

  /// A move that connects, and then a capture.
  int tactical_score(const Board& board, Move move) const {
    if (move == kPass) return 0;
    assert(board.pieces[board.to_move] & squares::bit(origin(move)));
    const Bitboard moved =
        board.pieces[board.to_move] ^ squares::bit(origin(move)) ^ squares::bit(target(move));
    return connected(moved) ? 2 : board.captures(move);
  }

  Moves forcing_moves(const Board& board) const {
    Moves forcing;
    board.for_each_move([&](int from, int to) {
      if (tactical_score(board, make_move(from, to)) > 0) forcing.push_back(make_move(from, to));
    });
    return forcing;
  }
};

}  // namespace vmakni::loa
