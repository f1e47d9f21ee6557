#include "protocol/games/chess/moves.hpp"

namespace vmakni::chess {
namespace {

constexpr Bitboard kPromotionRanks = kRank1 | kRank1 << 56;

// The generator hands whole sets of moves to a sink, so that counting them need not list them.

template <bool kOnlyForcing>
struct MoveLister {
  static constexpr bool kQuietToo = !kOnlyForcing;
  Moves& moves;

  void add(int from, Bitboard targets) {
    while (targets) moves.push_back(make_move(from, take_lowest(targets)));
  }
  void add_pawns(int step, Bitboard targets) {
    while (targets) {
      const int to = take_lowest(targets);
      if (!(bit(to) & kPromotionRanks)) {
        moves.push_back(make_move(to - step, to));
        continue;
      }
      for (int piece = kQueen; piece >= (kQuietToo ? kKnight : kQueen); --piece) {
        moves.push_back(make_move(to - step, to, piece));
      }
    }
  }
};

struct MoveCounter {
  static constexpr bool kQuietToo = true;
  int moves = 0;

  void add(int /*from*/, Bitboard targets) { moves += count(targets); }
  void add_pawns(int /*step*/, Bitboard targets) {
    moves += count(targets);
    if (targets & kPromotionRanks) moves += 3 * count(targets & kPromotionRanks);
  }
};

template <int kUs, class Sink>
class MoveGenerator {
 public:
  MoveGenerator(const Board& board, Sink& sink) : board_(board), sink_(sink) {}

  void run() {
    const Bitboard wanted = Sink::kQuietToo ? ~own_ : enemy_;
    king_moves(wanted);
    const Bitboard checkers = board_.checkers();
    if (several(checkers)) return;
    const Bitboard allowed =
        checkers ? checkers | kGeometry.between[king_][lowest(checkers)] : ~Bitboard{0};

    Bitboard unpinned = own_;
    for (Bitboard snipers = aimed_at_king(); snipers;) {
      const int sniper = take_lowest(snipers);
      const Bitboard path = kGeometry.between[king_][sniper];
      const Bitboard shield = path & own_;
      if (!shield || several(shield)) continue;
      unpinned ^= shield;
      moves_of(shield, allowed & (path | bit(sniper)), wanted);
    }
    moves_of(unpinned, allowed, wanted);

    if (board_.en_passant() == kNoSquare) return;
    for (Bitboard takers = board_.en_passant_takers(board_.en_passant()); takers;) {
      sink_.add(take_lowest(takers), bit(board_.en_passant()));
    }
  }

 private:
  static constexpr int kThem = kUs ^ 1;
  static constexpr int kForward = kUs == kWhite ? 8 : -8;

  /// Enemy sliders that would give check if none of our pieces stood in the way.
  Bitboard aimed_at_king() const {
    return enemy_ & ((bishop_attacks(king_, enemy_) & board_.diagonal_sliders()) |
                     (rook_attacks(king_, enemy_) & board_.straight_sliders()));
  }

  bool safe_for_king(int square) const {
    return !(board_.attackers(square, occupied_ ^ bit(king_)) & enemy_);
  }

  void king_moves(Bitboard wanted) {
    Bitboard targets = 0;
    for (Bitboard left = kAttacks.king[king_] & wanted; left;) {
      const int to = take_lowest(left);
      if (safe_for_king(to)) targets |= bit(to);
    }
    if (Sink::kQuietToo && !board_.in_check()) {
      for (Bitboard rooks = board_.castling_rooks() & own_; rooks;) {
        const int rook = take_lowest(rooks);
        const int step = rook > king_ ? 1 : -1;
        if (!(kGeometry.between[king_][rook] & occupied_) && (targets & bit(king_ + step)) &&
            safe_for_king(king_ + 2 * step)) {
          targets |= bit(king_ + 2 * step);
        }
      }
    }
    sink_.add(king_, targets);
  }

  /// `allowed` is what the rules leave open; `wanted` is what the sink asks for.
  void moves_of(Bitboard movers, Bitboard allowed, Bitboard wanted) {
    pawn_moves(movers & board_.pieces(kPawn), allowed);
    const Bitboard targets = allowed & wanted;
    for (Bitboard left = movers & board_.pieces(kKnight); left;) {
      const int from = take_lowest(left);
      sink_.add(from, kAttacks.knight[from] & targets);
    }
    for (Bitboard left = movers & board_.diagonal_sliders(); left;) {
      const int from = take_lowest(left);
      sink_.add(from, bishop_attacks(from, occupied_) & targets);
    }
    for (Bitboard left = movers & board_.straight_sliders(); left;) {
      const int from = take_lowest(left);
      sink_.add(from, rook_attacks(from, occupied_) & targets);
    }
  }

  void pawn_moves(Bitboard pawns, Bitboard allowed) {
    const Bitboard ahead = advanced(kUs, pawns);
    sink_.add_pawns(kForward - 1, west(ahead) & enemy_ & allowed);
    sink_.add_pawns(kForward + 1, east(ahead) & enemy_ & allowed);
    const Bitboard pushed = ahead & ~occupied_;
    sink_.add_pawns(kForward, pushed & (Sink::kQuietToo ? allowed : allowed & kPromotionRanks));
    if (!Sink::kQuietToo) return;
    constexpr Bitboard kThirdRank = kRank1 << (kUs == kWhite ? 16 : 40);
    sink_.add_pawns(2 * kForward, advanced(kUs, pushed & kThirdRank) & ~occupied_ & allowed);
  }

  const Board& board_;
  Sink& sink_;
  const Bitboard own_ = board_.side(kUs);
  const Bitboard enemy_ = board_.side(kThem);
  const Bitboard occupied_ = own_ | enemy_;
  const int king_ = board_.king(kUs);
};

template <class Sink>
__attribute__((flatten)) Sink generate(const Board& board, Sink sink) {
  if (board.to_move() == kWhite) {
    MoveGenerator<kWhite, Sink>(board, sink).run();
  } else {
    MoveGenerator<kBlack, Sink>(board, sink).run();
  }
  return sink;
}

}  // namespace

Moves all_moves(const Board& board) {
  Moves moves;
  generate(board, MoveLister<false>{moves});
  return moves;
}

Moves forcing_moves(const Board& board) {
  Moves moves;
  generate(board, MoveLister<true>{moves});
  return moves;
}

int count_moves(const Board& board) { return generate(board, MoveCounter{}).moves; }

std::uint64_t count_sequences(const Board& board, int depth) {
  if (depth <= 1) return depth == 0 ? 1 : count_moves(board);
  std::uint64_t sequences = 0;
  for (const Move move : all_moves(board)) {
    Board next = board;
    next.play(move);
    sequences += count_sequences(next, depth - 1);
  }
  return sequences;
}

}  // namespace vmakni::chess
