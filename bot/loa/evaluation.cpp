#include "bot/loa/evaluation.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "bot/driver/cpu.hpp"

namespace vmakni::loa {
namespace {

using namespace squares;

int centre_of_mass(Bitboard pieces) {
  const int total = count(pieces);
  const auto mean = [&](Bitboard ones, Bitboard twos, Bitboard fours) {
    const int sum = count(pieces & ones) + 2 * count(pieces & twos) + 4 * count(pieces & fours);
    return (2 * sum + total) / (2 * total);
  };
  return 8 * mean(0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000) +
         mean(0xaa * kFileA, 0xcc * kFileA, 0xf0 * kFileA);
}

int spread_round(int centre, Bitboard pieces) {
  int steps = 0;
  int room = 1;
  for (Bitboard near = bit(centre); pieces & ~near; near = grown(near), room += 2) {
    steps += count(pieces & ~near) - std::max(count(pieces) - room * room, 0);
  }
  return steps;
}

void find_groups(Bitboard own, int* terms) {
  int largest = 0;
  for (Bitboard left = own; left; ++terms[kGroups]) {
    const Bitboard group = group_of(left & -left, left);
    largest = std::max(largest, count(group));
    terms[kLoners] += !several(group);
    left ^= group;
  }
  terms[kTwoGroups] = terms[kGroups] == 2;
  terms[kStragglers] = count(own) - largest;
  terms[kOneStraggler] = terms[kStragglers] == 1;
  terms[kTwoStragglers] = terms[kStragglers] == 2;
}

void find_shapes(Bitboard own, Bitboard enemy, int* terms) {
  const Bitboard beside = west(own);
  const Bitboard pairs = own & beside;
  const Bitboard singles = (own | beside) & ~kFileH;
  terms[kStraightLinks] = count(pairs) + count(own & own >> 8);
  terms[kDiagonalLinks] = count(own & beside >> 8) + count(beside & own >> 8);
  terms[kSolidQuads] = count((pairs & singles >> 8) | (singles & pairs >> 8));
  terms[kWalledIn] = count(grown(own & ring_squares(0)) & ring_squares(1) & enemy);
  for (int ring = 0; ring < 4; ++ring) terms[kRing + ring] = count(own & ring_squares(ring));

  Bitboard files = own;
  for (const int shift : {32, 16, 8}) files |= files >> shift;
  const auto highest = [](Bitboard set) { return 63 - __builtin_clzll(set); };
  terms[kBoxSides] =
      highest(files & kRank1) - lowest(files) + rank_of(highest(own)) - rank_of(lowest(own));
}

void find_mobility(const Board& board, int* terms) {
  board.for_each_move([&](int /*from*/, int to) {
    ++terms[bit(to) & ring_squares(0) ? kEdgeMoves : kInnerMoves];
    terms[kCaptures] += static_cast<int>(board.pieces[1 - board.to_move] >> to & 1);
  });
}

void find_terms(const Board& board, int* terms) {
  const Bitboard own = board.pieces[board.to_move];
  const int centre = centre_of_mass(own);
  terms[kPieces] = count(own);
  terms[kSpread] = spread_round(centre, own);
  terms[kMeanSpread] = 8 * terms[kSpread] / terms[kPieces];
  terms[kOffCentre] = std::abs(2 * file_of(centre) - 7) + std::abs(2 * rank_of(centre) - 7);
  terms[kTempo] = 1;
  find_groups(own, terms);
  find_shapes(own, board.pieces[1 - board.to_move], terms);
  find_mobility(board, terms);
}

inline Features both_sides(const Board& board) {
  Features terms{};
  find_terms(board, &terms[0]);
  find_terms({board.pieces, 1 - board.to_move}, &terms[kTerms]);
  return terms;
}

VMAKNI_AVX2 Features both_sides_avx2(const Board& board) { return both_sides(board); }

}  // namespace

int spread(Bitboard pieces) { return spread_round(centre_of_mass(pieces), pieces); }

Features features(const Board& board) {
  return use_avx2() ? both_sides_avx2(board) : both_sides(board);
}

int evaluate(const Board& board, const Weights& weights) {
  return std::inner_product(weights.begin(), weights.end(), features(board).begin(), 0);
}

}  // namespace vmakni::loa
