#include "protocol/games/chess/board.hpp"

#include <cstdlib>

#include "protocol/error.hpp"
#include "protocol/random.hpp"
#include "protocol/text.hpp"

namespace vmakni::chess {
namespace {

/// Zobrist's keys. Castling rights are mixed in as they are.
struct Keys {
  std::uint64_t piece[2][6][64];
  std::uint64_t en_passant[kNoSquare + 1];
  std::uint64_t turn;
};

constexpr Keys make_keys() {
  Keys keys{};
  Random random(1);
  for (int square = 0; square < 64; ++square) {
    for (int kind = 0; kind < 12; ++kind) keys.piece[kind / 6][kind % 6][square] = random.next();
    keys.en_passant[square] = random.next();
  }
  keys.turn = random.next();
  return keys;
}

constexpr Keys kKeys = make_keys();
constexpr std::string_view kCastlingLetters = "KQkq";
constexpr int kCastlingRooks[] = {7, 0, 63, 56};

constexpr Bitboard home_rank(int colour) { return kRank1 << 56 * colour; }

[[noreturn]] void refuse_fen(const std::string& complaint) {
  throw InputError("bad FEN: " + complaint);
}

/// Books have millions of positions, so no message is built before it is needed.
void require_of_fen(bool holds, const char* complaint) {
  if (!holds) refuse_fen(complaint);
}

}  // namespace

inline void Board::toggle(int colour, Piece piece, int square) {
  pieces_[piece] ^= bit(square);
  sides_[colour] ^= bit(square);
  key_ ^= kKeys.piece[colour][piece][square];
}

inline void Board::put(int colour, Piece piece, int square) {
  toggle(colour, piece, square);
  piece_on_[square] = piece;
}

inline void Board::remove(int colour, Piece piece, int square) {
  toggle(colour, piece, square);
  piece_on_[square] = kNoPiece;
}

inline void Board::lose_castling(Bitboard rooks) {
  if (!(castling_rooks_ & rooks)) return;
  key_ ^= mix(castling_rooks_) ^ mix(castling_rooks_ & ~rooks);
  castling_rooks_ &= ~rooks;
}

inline void Board::end_turn() {
  key_ ^= kKeys.turn ^ kKeys.en_passant[en_passant_];
  en_passant_ = kNoSquare;
  to_move_ ^= 1;
  checkers_ = attackers(king(to_move_), occupied()) & sides_[to_move_ ^ 1];
}

void Board::offer_en_passant(int square) {
  if (!en_passant_takers(square)) return;
  en_passant_ = square;
  key_ ^= kKeys.en_passant[square];
}

Bitboard Board::en_passant_takers(int square) const {
  const int enemy = to_move_ ^ 1;
  const Bitboard victim = advanced(enemy, bit(square));
  Bitboard takers = 0;
  for (Bitboard left = pawn_attacks(enemy, bit(square)) & pieces(to_move_, kPawn); left;) {
    const Bitboard taker = bit(take_lowest(left));
    const Bitboard after = occupied() ^ taker ^ victim ^ bit(square);
    if (!(attackers(king(to_move_), after) & sides_[enemy] & ~victim)) takers |= taker;
  }
  return takers;
}

bool Board::has_mating_material() const {
  if (pieces_[kPawn] | straight_sliders()) return true;
  if (pieces_[kKnight]) return several(pieces_[kKnight] | pieces_[kBishop]);
  return (pieces_[kBishop] & kDarkSquares) && (pieces_[kBishop] & ~kDarkSquares);
}

void Board::play(Move move) {
  const int us = to_move_;
  const int from = origin(move);
  const int to = target(move);
  const Piece piece = piece_on_[from];
  const Piece victim = piece_on_[to];

  if (victim != kNoPiece) toggle(us ^ 1, victim, to);
  remove(us, piece, from);
  put(us, promotion(move) == kPawn ? piece : promotion(move), to);
  if (piece == kPawn && to == en_passant_) remove(us ^ 1, kPawn, to ^ 8);
  if (piece == kKing && std::abs(to - from) == 2) {
    remove(us, kRook, to > from ? from + 3 : from - 4);
    put(us, kRook, (from + to) / 2);
  }
  lose_castling(bit(to) | (piece == kKing ? home_rank(us) : bit(from)));
  quiet_plies_ = piece == kPawn || victim != kNoPiece ? 0 : quiet_plies_ + 1;
  move_number_ += us;
  end_turn();
  if (piece == kPawn && std::abs(to - from) == 16) offer_en_passant(to ^ 8);
}

void Board::pass() {
  quiet_plies_ = 0;  // No repetition reaches back across a pass.
  end_turn();
}

Board::Board(std::string_view fen) {
  std::string spaced(fen);
  for (char& letter : spaced) letter = letter == '_' ? ' ' : letter;
  const auto parts = words(spaced);
  if (parts.size() < 4 || parts.size() > 6)
    refuse_fen("it has 4 to 6 fields, as in " + std::string(kFirstFen));
  read_pieces(parts[0]);
  const int mover = parse_choice(parts[1], {"w", "b"}, "side to move in the FEN");
  end_turn();
  if (mover == kWhite) end_turn();
  require_of_fen(!(attackers(king(mover ^ 1), occupied()) & sides_[mover]),
                 "the side that is not to move is in check");
  read_castling(parts[2]);
  read_en_passant(parts[3]);
  constexpr int kLongest = 100000;
  if (parts.size() > 4) quiet_plies_ = parse_integer(parts[4], 0, kLongest, "a FEN's fifth field");
  if (parts.size() > 5) move_number_ = parse_integer(parts[5], 0, kLongest, "a FEN's move number");
}

void Board::read_pieces(const std::string& text) {
  piece_on_.fill(kNoPiece);
  const auto rows = split(text, '/');
  require_of_fen(rows.size() == 8, "the board is 8 ranks joined by /");
  for (int rank = 0; rank < 8; ++rank) {
    const std::string& row = rows[7 - rank];
    const auto refuse_rank = [&] {
      refuse_fen("rank " + std::to_string(rank + 1) + " is " + quote(row) +
                 ", not 8 squares of PNBRQK, pnbrqk and digits");
    };
    int file = 0;
    for (const char letter : row) {
      const std::size_t kind = std::string_view("PNBRQKpnbrqk").find(letter);
      const bool gap = letter >= '1' && letter <= '8';
      if (file >= 8 || (!gap && kind == std::string_view::npos)) refuse_rank();
      if (!gap) put(static_cast<int>(kind / 6), static_cast<Piece>(kind % 6), 8 * rank + file);
      file += gap ? letter - '0' : 1;
    }
    if (file != 8) refuse_rank();
  }
  for (const int colour : {kWhite, kBlack}) {
    require_of_fen(count(pieces(colour, kKing)) == 1, "each side has one king");
    require_of_fen(count(sides_[colour]) <= 16, "a side has at most 16 pieces");
    require_of_fen(!(pieces_[kPawn] & home_rank(colour)), "no pawn can stand on rank 1 or 8");
  }
}

void Board::read_castling(const std::string& text) {
  if (text == "-") return;
  for (const char letter : text) {
    const std::size_t right = kCastlingLetters.find(letter);
    require_of_fen(right != std::string_view::npos,
                   "castling is - or some of KQkq (we have no Chess960)");
    const int colour = static_cast<int>(right / 2);
    const Bitboard rook = bit(kCastlingRooks[right]);
    if (king(colour) != 4 + 56 * colour || !(pieces(colour, kRook) & rook)) {
      refuse_fen(std::string("castling ") + letter +
                 " needs its king and rook at home (we have no Chess960)");
    }
    castling_rooks_ |= rook;
  }
  key_ ^= mix(castling_rooks_);
}

void Board::read_en_passant(const std::string& text) {
  if (text == "-") return;
  const int square = parse_square(lower(text));
  if (rank_of(square) != (to_move_ == kWhite ? 5 : 2) ||
      !(pieces(to_move_ ^ 1, kPawn) & bit(square ^ 8)) ||
      (occupied() & (bit(square) | advanced(to_move_, bit(square))))) {
    refuse_fen("en passant is - or a square that a pawn has just passed, not " + quote(text));
  }
  offer_en_passant(square);
}

std::string Board::fen() const {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    for (int square = 8 * rank; square < 8 * rank + 8; ++square) {
      if (piece_on_[square] != kNoPiece) {
        const char letter = kPieceLetters[piece_on_[square]];
        text += sides_[kWhite] & bit(square) ? static_cast<char>(letter - 'a' + 'A') : letter;
      } else if (file_of(square) > 0 && piece_on_[square - 1] == kNoPiece) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    text += rank > 0 ? "/" : to_move_ == kWhite ? " w " : " b ";
  }
  for (int right = 0; right < 4; ++right) {
    if (castling_rooks_ & bit(kCastlingRooks[right])) text += kCastlingLetters[right];
  }
  text += castling_rooks_ ? " " : "- ";
  text += en_passant_ == kNoSquare ? "-" : square_text(en_passant_);
  return text + " " + std::to_string(quiet_plies_) + " " + std::to_string(move_number_);
}

}  // namespace vmakni::chess
