#pragma once

#include "bot/chess/exchange.hpp"
#include "bot/chess/weights.hpp"
#include "bot/search/selective/traits.hpp"
#include "protocol/games/chess/state.hpp"

namespace vmakni::chess {

/// Chess as the selective search sees it.
struct SearchTraits : search::BasicTraits {
  using State = chess::State;
  using Board = chess::Board;
  static constexpr int kMoveKinds = 2 * 6 * 64;
  static constexpr int kFutilityMargin = 85;
  static constexpr int kQuiescencePlies = 16;
  static constexpr bool kRepeats = true;
  static constexpr bool kNullMoves = true;

  const Weights* weights = &kTrainedWeights;

  explicit SearchTraits(const State& /*root*/) {}
  Board board(const State& state) const { return state.board(); }
  int to_move(const Board& board) const { return board.to_move(); }
  std::uint64_t key(const Board& board) const { return board.key(); }
  Moves moves(const Board& board) const { return all_moves(board); }
  Moves forcing_moves(const Board& board) const { return chess::forcing_moves(board); }
  bool in_check(const Board& board) const { return board.in_check(); }
  bool irreversible(const Board& /*before*/, const Board& after) const {
    return after.quiet_plies() == 0;
  }

  int kind(const Board& board, Move move) const {
    return (6 * board.to_move() + board.piece_on(origin(move))) * 64 + target(move);
  }

  std::optional<int> result(const Board& board) const {
    if (!board.has_mating_material()) return 0;
    if (board.quiet_plies() < kPliesToDraw) return std::nullopt;
    return board.in_check() && count_moves(board) == 0 ? -search::kWin : 0;
  }

  /// A lead fades as the fifty moves run out, which makes the leader try to make progress.
  int evaluate(const Board& board) const {
    const int score =
        std::clamp(chess::evaluate(board, *weights), -search::kMaxEstimate, search::kMaxEstimate);
    return score * (2 * kPliesToDraw - board.quiet_plies()) / (2 * kPliesToDraw);
  }

  /// MVV-LVA: the most valuable victim first, and then the least valuable attacker.
  int tactical_score(const Board& board, Move move) const {
    const int gain = kPieceWorth[board.captured_by(move)] +
                     (promotion(move) == kQueen ? kPieceWorth[kQueen] : 0);
    return gain == 0 ? 0 : gain - board.piece_on(origin(move));
  }

  /// Leaves out discovered checks.
  bool gives_check(const Board& board, Move move) const {
    const Bitboard attacks = piece_attacks(board.to_move(), board.piece_on(origin(move)),
                                           target(move), board.occupied());
    return attacks & board.pieces(board.to_move() ^ 1, kKing);
  }

  bool fails_see(const Board& board, Move move, int margin) const {
    return chess::fails_see(board, move, margin);
  }

  /// With only pawns, zugzwang is too common for null moves.
  bool may_pass(const Board& board) const {
    return several(board.side(board.to_move()) & ~board.pieces(kPawn));
  }

  Board pass(Board board) const {
    board.pass();
    return board;
  }
};

}  // namespace vmakni::chess
