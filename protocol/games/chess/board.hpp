#pragma once
// A chess position without its past: how the pieces move. The draw rules are in state.hpp.

#include <array>
#include <string>
#include <string_view>

#include "protocol/games/chess/attacks.hpp"
#include "protocol/games/state.hpp"

namespace vmakni::chess {

enum Piece : std::uint8_t { kPawn, kKnight, kBishop, kRook, kQueen, kKing, kNoPiece };
constexpr std::string_view kPieceLetters = "pnbrqk";
constexpr const char* kFirstFen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A FEN may give a side 15 queens; in a game from the usual start the most is 218.
using Moves = MoveList<288>;

/// Castling is the king's move of two squares. kPawn stands for no promotion.
constexpr Move make_move(int from, int to, int promotion = kPawn) {
  return static_cast<Move>(from | to << 6 | promotion << 12);
}
constexpr int origin(Move move) { return move & 63; }
constexpr int target(Move move) { return move >> 6 & 63; }
constexpr Piece promotion(Move move) { return static_cast<Piece>(move >> 12); }

inline Bitboard piece_attacks(int colour, Piece piece, int square, Bitboard occupied) {
  if (piece == kPawn) return pawn_attacks(colour, bit(square));
  if (piece == kKnight) return kAttacks.knight[square];
  if (piece == kKing) return kAttacks.king[square];
  return (piece != kRook ? bishop_attacks(square, occupied) : 0) |
         (piece != kBishop ? rook_attacks(square, occupied) : 0);
}

class Board {
 public:
  /// Throws an InputError on a FEN that is malformed or could not be played from.
  explicit Board(std::string_view fen);
  std::string fen() const;

  int to_move() const { return to_move_; }
  Piece piece_on(int square) const { return piece_on_[square]; }
  Bitboard side(int colour) const { return sides_[colour]; }
  Bitboard pieces(Piece piece) const { return pieces_[piece]; }
  Bitboard pieces(int colour, Piece piece) const { return sides_[colour] & pieces_[piece]; }
  Bitboard occupied() const { return sides_[kWhite] | sides_[kBlack]; }
  int king(int colour) const { return lowest(pieces(colour, kKing)); }
  Bitboard diagonal_sliders() const { return pieces_[kBishop] | pieces_[kQueen]; }
  Bitboard straight_sliders() const { return pieces_[kRook] | pieces_[kQueen]; }
  /// The starting squares of the rooks that may still castle.
  Bitboard castling_rooks() const { return castling_rooks_; }
  /// kNoSquare unless a capture there is legal, so that equal positions have equal keys.
  int en_passant() const { return en_passant_; }
  /// Plies since the last capture or pawn move.
  int quiet_plies() const { return quiet_plies_; }
  std::uint64_t key() const { return key_; }
  bool in_check() const { return checkers_ != 0; }
  Bitboard checkers() const { return checkers_; }

  /// Of both sides, as if just `blockers` were occupied.
  Bitboard attackers(int square, Bitboard blockers) const {
    return (pawn_attacks(kWhite, bit(square)) & pieces(kBlack, kPawn)) |
           (pawn_attacks(kBlack, bit(square)) & pieces(kWhite, kPawn)) |
           (kAttacks.knight[square] & pieces_[kKnight]) | (kAttacks.king[square] & pieces_[kKing]) |
           (bishop_attacks(square, blockers) & diagonal_sliders()) |
           (rook_attacks(square, blockers) & straight_sliders());
  }
  /// The mover's pawns that may take en passant on `square`.
  Bitboard en_passant_takers(int square) const;
  Piece captured_by(Move move) const {
    const bool in_passing = target(move) == en_passant_ && piece_on_[origin(move)] == kPawn;
    return in_passing ? kPawn : piece_on_[target(move)];
  }
  /// False for bare kings, a lone knight, or only bishops on squares of one colour.
  bool has_mating_material() const;

  void play(Move move);
  /// Hands over the turn, as a search may. Not when in check.
  void pass();

 private:
  void put(int colour, Piece piece, int square);
  void remove(int colour, Piece piece, int square);
  void toggle(int colour, Piece piece, int square);
  void lose_castling(Bitboard rooks);
  void end_turn();
  void offer_en_passant(int square);

  void read_pieces(const std::string& text);
  void read_castling(const std::string& text);
  void read_en_passant(const std::string& text);

  std::array<Bitboard, 6> pieces_{};
  std::array<Bitboard, 2> sides_{};
  Bitboard castling_rooks_ = 0;
  Bitboard checkers_ = 0;
  std::uint64_t key_ = 0;
  std::array<Piece, 64> piece_on_{};
  int to_move_ = kWhite;
  int en_passant_ = kNoSquare;
  int quiet_plies_ = 0;
  int move_number_ = 1;
};

}  // namespace vmakni::chess
