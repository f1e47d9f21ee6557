#pragma once
// What a game gives the selective search, on which the `strong` players of the small games are
// built. Unlike the general searches it gives up the minimax value for depth, and it works on a
// lean Board rather than on the judge's State.
//
//   struct Traits : search::BasicTraits {
//     using State = ...;
//     using Board = ...;                             // A value with play(Move).
//     static constexpr int kMoveKinds;
//     explicit Traits(const State& root);
//     Board board(const State& state) const;
//     int to_move(const Board& board) const;
//     std::uint64_t key(const Board& board) const;
//     Moves moves(const Board& board) const;         // If none: lost when in_check(), else drawn.
//     Moves forcing_moves(const Board& board) const; // Those with a tactical_score() above 0.
//     int kind(const Board& board, Move move) const; // Below kMoveKinds; unlike for the two seats.
//     std::optional<int> result(const Board& board) const;  // For the mover; ±kWin if won or lost.
//     int evaluate(const Board& board) const;        // For the mover; a pawn's worth is about 100.
//   };

#include <optional>

#include "bot/search/toolkit.hpp"

namespace vmakni::search {

/// The defaults, which a game's Traits may hide with its own.
struct BasicTraits {
  /// Units of score to one unit of the value that is reported.
  static constexpr int kScale = 1;
  /// The most that a quiet move is expected to gain, for each ply left. With 0 no move is skipped.
  static constexpr int kFutilityMargin = 0;
  /// How far past the horizon forcing moves are followed.
  static constexpr int kQuiescencePlies = 0;
  /// If so, the State has repetitions(), and the Traits have irreversible(before, after).
  static constexpr bool kRepeats = false;
  /// If so, the Traits have may_pass(board) and pass(board).
  static constexpr bool kNullMoves = false;

  /// The mover may not stand pat, and the move that led here is searched deeper.
  template <class Board>
  bool in_check(const Board& /*board*/) const {
    return false;
  }
  /// Above 0 for a forcing move, and the higher the sooner it is tried. Below 10,000.
  template <class Board>
  int tactical_score(const Board& /*board*/, Move /*move*/) const {
    return 0;
  }
  /// Whether a quiet move is one that must never be skipped.
  template <class Board>
  bool gives_check(const Board& /*board*/, Move /*move*/) const {
    return false;
  }
  /// Static exchange evaluation: whether the move loses more than `margin` of material.
  template <class Board>
  bool fails_see(const Board& /*board*/, Move /*move*/, int /*margin*/) const {
    return false;
  }
};

}  // namespace vmakni::search
