#include "bot/connect4/evaluation.hpp"

#include <numeric>

#include "bot/driver/cpu.hpp"

namespace vmakni::connect4 {
namespace {

void find_terms(Cells own, Cells enemy, Cells threats, Cells enemy_threats, int sign, int* terms) {
  const Cells clear = threats & ~above(enemy_threats);
  terms[kOddThreats] = count(threats & kOddRows);
  terms[kEvenThreats] = count(threats & kEvenRows);
  terms[kClearOddThreats] = count(clear & kOddRows);
  terms[kClearEvenThreats] = count(clear & kEvenRows);
  terms[kHasClearOddThreat] = terms[kClearOddThreats] > 0;
  terms[kHasClearEvenThreat] = terms[kClearEvenThreats] > 0;
  terms[kStackedThreats] = (clear & clear << 1) != 0;
  for (int i = 0; i < 4; ++i) {
    const int step = kSteps[i];
    const Cells open_pairs = (kBoard & ~enemy) & (kBoard & ~enemy) >> step;
    const Cells open = open_pairs & open_pairs >> 2 * step;
    const Cells both = own & own >> step;
    const Cells either = own | own >> step;
    terms[kOpenLines + i] = count(open);
    terms[kOpenPairs + i] = count(open & (both | both >> 2 * step | (either & either >> 2 * step)));
    terms[kColumn + i] = count(own & (column_cells(i) | column_cells(kColumns - 1 - i)));
  }
  terms[kTempo] = sign > 0;
  for (int term = 0; term < kTerms; ++term) terms[term] *= sign;
}

inline Features both_seats(const Board& board) {
  const int seat = board.played % 2;
  Features terms{};
  find_terms(board.own, board.enemy(), board.own_threats, board.enemy_threats, 1,
             &terms[seat * kTerms]);
  find_terms(board.enemy(), board.own, board.enemy_threats, board.own_threats, -1,
             &terms[(1 - seat) * kTerms]);
  return terms;
}

VMAKNI_AVX2 Features both_seats_avx2(const Board& board) { return both_seats(board); }

}  // namespace

Features features(const Board& board) {
  return use_avx2() ? both_seats_avx2(board) : both_seats(board);
}

int evaluate(const Board& board, const Weights& weights) {
  return std::inner_product(weights.begin(), weights.end(), features(board).begin(), 0);
}

}  // namespace vmakni::connect4
