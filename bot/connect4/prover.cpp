#include "bot/connect4/prover.hpp"

#include <cassert>

namespace vmakni::connect4 {
namespace {

constexpr int kKeyBits = kColumns * kStride;

/// The score of winning with the next stone, when `played` are down.
constexpr int win_score(int played) { return (kCells + 1 - played) / 2; }

Move column_of(Cells cell) { return static_cast<Move>(squares::lowest(cell) / kStride); }

/// A bijection of keys. Mirror images share it early on, when they still meet in one search.
std::uint64_t table_hash(const Board& board) {
  constexpr int kLastMirrored = 12;
  std::uint64_t key = board.key();
  if (board.played <= kLastMirrored) {
    std::uint64_t mirrored = 0;
    for (int shift = 0; shift < kKeyBits; shift += kStride) {
      mirrored = mirrored << kStride | (key >> shift & ((1 << kStride) - 1));
    }
    key = std::min(key, mirrored);
  }
  return key * 0x9e3779b97f4a7c15ULL << (64 - kKeyBits) >> (64 - kKeyBits);
}

/// An upper bound that needs no search, for a mover who cannot win at once.
int static_upper_bound(const Board& board, int beta) {
  if (!board.safe_moves()) return -win_score(board.played + 1);
  if (board.played >= kCells - 2) return 0;
  const int soonest_win = win_score(board.played + 2);
  if (beta < 0 || board.played % 2 == 1) return soonest_win;
  return std::min(soonest_win, claimeven_bound(board));
}

/// The mover's threats after the move, but for those that an enemy threat just below makes idle. A
/// move that lets the enemy block a threat is put off.
int priority(const Board& board, const Board& next, Cells cell) {
  constexpr int kWastesThreat = 2;
  return count(next.enemy_threats & ~(next.own_threats << 1)) -
         (board.own_threats & cell << 1 ? kWastesThreat : 0);
}

}  // namespace

struct Prover::Child {
  Board board;
  std::uint64_t hash;
  int priority;
  Move column;
};

Prover::Prover(const State& /*start*/, int table_bits) : table_(table_bits, kKeyBits) {
  assert(table_bits - 1 + 32 >= kKeyBits);
}

/// In the order to try them; returns their number.
inline int Prover::list_children(const Board& board, Cells moves, Children& children) const {
  int size = 0;
  for (const Move column : kCentreFirst) {
    const Cells cell = moves & column_cells(column);
    if (!cell) continue;
    Child child = {board.after(cell), 0, 0, column};
    child.hash = table_hash(child.board);
    table_.prefetch(child.hash);
    child.priority = priority(board, child.board, cell);
    int place = size++;
    for (; place > 0 && children[place - 1].priority < child.priority; --place) {
      children[place] = children[place - 1];
    }
    children[place] = child;
  }
  return size;
}

/// A lower bound of `beta` or more, or else an upper bound. The mover cannot win at once.
int Prover::test(const Board& board, int beta) {
  assert(!board.winning_moves());
  if (!effort_->spend()) return 0;
  const int ceiling = static_upper_bound(board, beta);
  if (ceiling < beta) return ceiling;
  const Cells moves = board.safe_moves();
  if (!moves || board.played >= kCells - 2) return ceiling;
  if (-win_score(board.played + 3) >= beta) return -win_score(board.played + 3);
  if (!squares::several(moves)) return -test(board.after(moves), 1 - beta);

  const std::uint64_t hash = table_hash(board);
  const auto known = table_.find(hash);
  if (known.lower >= beta) return known.lower;
  if (known.upper < beta) return known.upper;

  const std::int64_t nodes_before = effort_->budget().nodes();
  Children children;
  const int size = list_children(board, moves, children);
  int best = -kCells;
  for (int i = 0; i < size && best < beta; ++i) {
    best = std::max(best, -static_upper_bound(children[i].board, 1 - beta));
  }
  for (int i = 0; i < size && best < beta; ++i) {
    best = std::max(best, -table_.find(children[i].hash).upper);
  }
  for (int i = 0; i < size && best < beta; ++i) {
    best = std::max(best, -test(children[i].board, 1 - beta));
  }
  if (effort_->stopped()) return 0;
  table_.store(hash, known, best, beta, 0, effort_->budget().nodes() - nodes_before);
  return best;
}

/// As test(), and sets `move` if it reaches `beta`.
int Prover::test_root(const Board& board, int beta, Move& move) {
  Children children;
  const int size = list_children(board, board.safe_moves(), children);
  int best = -kCells;
  for (int i = 0; i < size && best < beta; ++i) {
    best = std::max(best, -test(children[i].board, 1 - beta));
    if (effort_->stopped()) break;
    if (best >= beta) move = children[i].column;
  }
  return best;
}

search::Proof Prover::solve(const State& state, search::Effort& effort) {
  assert(!state.over());
  effort_ = &effort;
  const Board board(state);
  const auto settled = [](int score, Cells moves, int depth) {
    return search::Proof{score, score, column_of(moves), depth};
  };
  if (board.winning_moves()) return settled(win_score(board.played), board.winning_moves(), 1);
  if (!board.safe_moves()) {
    const Cells blocks = playable(board.taken) & board.enemy_threats;
    return settled(-win_score(board.played + 1), blocks ? blocks : playable(board.taken), 2);
  }

  search::Proof proof = {-win_score(board.played + 3), win_score(board.played + 2),
                         column_of(board.safe_moves()), kCells - board.played};
  while (proof.lower < proof.upper) {
    // A question about a quick win is cheap, since the score limits its depth. So ask far from 0.
    int below = proof.lower + (proof.upper - proof.lower) / 2;
    below = below <= 0 ? std::min(below, proof.lower / 2) : std::max(below, proof.upper / 2);
    const int bound = test_root(board, below + 1, proof.move);
    if (effort.stopped()) break;
    (bound > below ? proof.lower : proof.upper) = bound;
  }
  proof.good_enough = proof.lower >= 0;
  return proof;
}

}  // namespace vmakni::connect4
