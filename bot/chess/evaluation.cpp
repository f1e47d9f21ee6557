#include "bot/chess/evaluation.hpp"

#include <algorithm>
#include <cstdlib>

#include "bot/driver/cpu.hpp"

namespace vmakni::chess {
namespace {

constexpr int kFullPhase = 24;

/// From kFullPhase with all pieces on the board down to 0 with only pawns.
int phase(const Board& board) {
  return std::min(kFullPhase, count(board.pieces(kKnight) | board.pieces(kBishop)) +
                                  2 * count(board.pieces(kRook)) + 4 * count(board.pieces(kQueen)));
}

int king_steps(int from, int to) {
  return std::max(std::abs(file_of(from) - file_of(to)), std::abs(rank_of(from) - rank_of(to)));
}

int from_edge(int line) { return std::min(line, 7 - line); }

/// The squares in front of the set, as `colour` sees it.
Bitboard in_front(int colour, Bitboard set) {
  set = advanced(colour, set);
  for (const int shift : {8, 16, 32}) set |= colour == kWhite ? set << shift : set >> shift;
  return set;
}

/// Tells `add(term, amount)` every term: White's as they are, and Black's negated.
template <class Add>
class TermFinder {
 public:
  TermFinder(const Board& board, Add& add) : board_(board), add_(add) {}

  void run() {
    for (const int colour : {kWhite, kBlack}) {
      attacks_[colour][kPawn] = pawn_attacks(colour, board_.pieces(colour, kPawn));
      attacks_[colour][kKing] = kAttacks.king[board_.king(colour)];
    }
    officers<kWhite>();
    officers<kBlack>();
    the_rest<kWhite>();
    the_rest<kBlack>();
    add_(kTempo, board_.to_move() == kWhite ? 1 : -1);
  }

 private:
  template <int kUs>
  void add(int term, int amount = 1) {
    add_(term, kUs == kWhite ? amount : -amount);
  }

  template <int kUs>
  static int own_rank(int square) {
    return kUs == kWhite ? rank_of(square) : 7 - rank_of(square);
  }

  template <int kUs>
  void place(Piece piece, int square) {
    add<kUs>(kRank + 8 * piece + own_rank<kUs>(square));
    add<kUs>(kFile + 4 * piece + from_edge(file_of(square)));
  }

  template <Piece kPiece>
  Bitboard reach(int square) const {
    return piece_attacks(kWhite, kPiece, square, board_.occupied());
  }

  /// Returns how many of them bear on the enemy king.
  template <int kUs, Piece kPiece>
  int officers_of_kind() {
    constexpr int kEnoughSquares = 4;
    const Bitboard roomy = ~(board_.pieces(kUs, kPawn) | attacks_[kUs ^ 1][kPawn]);
    int attackers = 0;
    for (Bitboard left = board_.pieces(kUs, kPiece); left;) {
      const int square = take_lowest(left);
      const Bitboard attacks = reach<kPiece>(square);
      const int squares = count(attacks & roomy);
      attacks_[kUs][kPiece] |= attacks;
      add<kUs>(kMaterial + int{kPiece});
      place<kUs>(kPiece, square);
      add<kUs>(kMobility + int{kPiece}, squares);
      add<kUs>(kCramped + int{kPiece}, std::max(kEnoughSquares - squares, 0));
      if (const Bitboard near_king = attacks & attacks_[kUs ^ 1][kKing]) {
        add<kUs>(kNearKing + int{kPiece}, count(near_king));
        ++attackers;
      }
      const Bitboard file = kFileA << file_of(square);
      if (kPiece == kRook && !(file & board_.pieces(kUs, kPawn))) {
        add<kUs>(file & board_.pieces(kPawn) ? kRookOnHalfOpenFile : kRookOnOpenFile);
      }
      if (kPiece == kBishop) {
        const Bitboard shade = bit(square) & kDarkSquares ? kDarkSquares : ~kDarkSquares;
        add<kUs>(kBishopBlockers, count(shade & board_.pieces(kUs, kPawn)));
      }
    }
    return attackers;
  }

  template <int kUs>
  void officers() {
    const int attackers = officers_of_kind<kUs, kKnight>() + officers_of_kind<kUs, kBishop>() +
                          officers_of_kind<kUs, kRook>() + officers_of_kind<kUs, kQueen>();
    if (board_.pieces(kUs, kQueen)) add<kUs>(kKingAttackers + std::min(attackers, 4));
    add<kUs>(kBishopPair, several(board_.pieces(kUs, kBishop)));
    for (int piece = kPawn; piece < kKing; ++piece) guarded_[kUs] |= attacks_[kUs][piece];
  }

  Bitboard covered(int colour) const { return guarded_[colour] | attacks_[colour][kKing]; }

  template <int kUs>
  void the_rest() {
    pawns<kUs>();
    king<kUs>();
    threats<kUs>();
    constexpr Bitboard kForwardRanks = kUs == kWhite ? 0xffffffULL << 24 : 0xffffffULL << 16;
    const Bitboard chased = attacks_[kUs ^ 1][kPawn] | in_front(kUs ^ 1, attacks_[kUs ^ 1][kPawn]);
    add<kUs>(kOutpost,
             count(board_.pieces(kUs, kKnight) & kForwardRanks & attacks_[kUs][kPawn] & ~chased));
  }

  template <int kUs>
  void pawns() {
    const Bitboard own = board_.pieces(kUs, kPawn);
    const Bitboard blocked = in_front(kUs ^ 1, board_.pieces(kUs ^ 1, kPawn));
    const Bitboard behind_own = in_front(kUs ^ 1, own);
    const Bitboard files = own | behind_own | in_front(kUs, own);
    const Bitboard passed = own & ~(blocked | west(blocked) | east(blocked) | behind_own);
    const Bitboard connected = own & (attacks_[kUs][kPawn] | west(own) | east(own));
    add<kUs>(kMaterial, count(own));
    add<kUs>(kDoubled, count(own & behind_own));
    add<kUs>(kIsolated, count(own & ~(west(files) | east(files))));
    for (Bitboard left = own; left;) {
      const int square = take_lowest(left);
      const int rank = own_rank<kUs>(square);
      place<kUs>(kPawn, square);
      add<kUs>(kConnected + rank, connected >> square & 1);
      if (!(passed & bit(square))) continue;
      const int ahead = lowest(advanced(kUs, bit(square)));
      add<kUs>(kPassed + rank);
      add<kUs>(kPassedFree + rank, !(bit(ahead) & (board_.occupied() | covered(kUs ^ 1))));
      add<kUs>(kPassedOwnKing, king_steps(board_.king(kUs), ahead) * (rank - 1));
      add<kUs>(kPassedEnemyKing, king_steps(board_.king(kUs ^ 1), ahead) * (rank - 1));
    }
  }

  template <int kUs>
  void king() {
    const int square = board_.king(kUs);
    const Bitboard own_pawns = board_.pieces(kUs, kPawn);
    place<kUs>(kKing, square);
    const Bitboard close = advanced(kUs, bit(square) | west(bit(square)) | east(bit(square)));
    add<kUs>(kShieldClose, count(close & own_pawns));
    add<kUs>(kShieldFar, count(advanced(kUs, close) & own_pawns));
    add<kUs>(kKingOnOpenFile, !(in_front(kUs, bit(square)) & own_pawns));
    add<kUs>(kWeakNearKing, count(attacks_[kUs][kKing] & guarded_[kUs ^ 1] & ~guarded_[kUs]));

    const Bitboard safe = ~(covered(kUs) | board_.side(kUs ^ 1));
    const Bitboard diagonal = reach<kBishop>(square);
    const Bitboard straight = reach<kRook>(square);
    const Bitboard checks[] = {0, reach<kKnight>(square), diagonal, straight, diagonal | straight};
    for (int piece = kKnight; piece < kKing; ++piece) {
      add<kUs>(kSafeCheck + piece, (checks[piece] & attacks_[kUs ^ 1][piece] & safe) != 0);
    }
  }

  template <int kUs>
  void threats() {
    const auto& enemy = attacks_[kUs ^ 1];
    const Bitboard officers = board_.side(kUs) & ~(board_.pieces(kPawn) | board_.pieces(kKing));
    const Bitboard threatened = enemy[kPawn] | (enemy[kRook] & board_.pieces(kQueen)) |
                                ((enemy[kKnight] | enemy[kBishop]) & board_.straight_sliders());
    const int waiting = board_.to_move() != kUs;
    add<kUs>(kThreatened + waiting, count(officers & threatened));
    add<kUs>(kHanging + waiting, count(board_.side(kUs) & covered(kUs ^ 1) & ~covered(kUs)));
  }

  const Board& board_;
  Add& add_;
  Bitboard attacks_[2][6] = {};
  Bitboard guarded_[2] = {};  // By anything but the king.
};

int officer_worth(const Board& board, int colour) {
  int worth = 0;
  for (const Piece piece : {kKnight, kBishop, kRook, kQueen}) {
    worth += kPieceWorth[piece] * count(board.pieces(colour, piece));
  }
  return worth;
}

/// Drives a bare king to the edge or, for bishop and knight, to a corner of the bishop's colour.
int mating_progress(const Board& board, int winner) {
  constexpr int kForEachStep = 20;
  const int king = board.king(winner ^ 1);
  int progress = 7 - king_steps(king, board.king(winner));
  if (board.straight_sliders() || count(board.pieces(kBishop)) != 1) {
    progress += 6 - from_edge(file_of(king)) - from_edge(rank_of(king));
  } else {
    const int file = board.pieces(kBishop) & kDarkSquares ? file_of(king) : 7 - file_of(king);
    progress += 3 * std::abs(7 - rank_of(king) - file);
  }
  return kForEachStep * progress;
}

/// Corrects White's score in endings that a sum of terms misjudges.
int with_ending_knowledge(const Board& board, int score) {
  constexpr int kDrawishDivisor = 8;
  const int leader = score > 0 ? kWhite : kBlack;
  if (!board.pieces(leader, kPawn)) {
    const int lead = officer_worth(board, leader) - officer_worth(board, leader ^ 1);
    const bool just_knights = !(board.diagonal_sliders() | board.straight_sliders());
    if (lead <= kPieceWorth[kBishop] || (just_knights && count(board.side(leader)) <= 3)) {
      return score / kDrawishDivisor;
    }
  }
  if (!several(board.side(leader ^ 1)) && !board.pieces(kPawn)) {
    return score + (leader == kWhite ? 1 : -1) * mating_progress(board, leader);
  }
  const Bitboard bishops = board.pieces(kBishop);
  const bool opposite_bishops = phase(board) == 2 && board.pieces(kWhite, kBishop) &&
                                board.pieces(kBlack, kBishop) && count(bishops & kDarkSquares) == 1;
  return opposite_bishops ? score / 2 : score;
}

inline int weighted_sum(const Board& board, const Weights& weights) {
  int middle = 0;
  int ending = 0;
  auto add = [&](int term, int amount) {
    middle += amount * weights[2 * term];
    ending += amount * weights[2 * term + 1];
  };
  TermFinder<decltype(add)>(board, add).run();
  const int left = phase(board);
  return with_ending_knowledge(board, (middle * left + ending * (kFullPhase - left)) / kFullPhase);
}

VMAKNI_AVX2 int weighted_sum_avx2(const Board& board, const Weights& weights) {
  return weighted_sum(board, weights);
}

}  // namespace

int evaluate(const Board& board, const Weights& weights) {
  const int score = use_avx2() ? weighted_sum_avx2(board, weights) : weighted_sum(board, weights);
  return board.to_move() == kWhite ? score : -score;
}

std::array<float, 2 * kTerms> features(const Board& board) {
  std::array<int, kTerms> amounts{};
  auto add = [&](int term, int amount) {
    amounts[term] += board.to_move() == kWhite ? amount : -amount;
  };
  TermFinder<decltype(add)>(board, add).run();
  const float middle = static_cast<float>(phase(board)) / kFullPhase;
  std::array<float, 2 * kTerms> blended{};
  for (int i = 0; i < 2 * kTerms; ++i) blended[i] = amounts[i / 2] * (i % 2 ? 1 - middle : middle);
  return blended;
}

}  // namespace vmakni::chess
