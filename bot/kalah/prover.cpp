#include "bot/kalah/prover.hpp"

#include <cassert>
#include <cstdlib>

namespace vmakni::kalah {
namespace {

constexpr int kBeyondEstimates = 4 * kSeed * kMaxSeedsASide;

/// How deep a look is worth taking to order the moves. The subtree grows with the seeds that must
/// still be stored before the question of `beta` is settled one way or the other.
int ordering_depth(const Board& board, int beta) {
  constexpr int kFewestOpen = 20;
  constexpr int kSeedsPerPly = 3;
  constexpr int kDeepest = 8;
  const int open = board.seeds_left() - std::abs(board.lead - beta);
  return std::clamp((open - kFewestOpen) / kSeedsPerPly, 0, kDeepest);
}

}  // namespace

struct Prover::Child {
  Board board;
  const std::int8_t* ending;  // Its place among the endings; if it has none, its hash is set.
  std::uint64_t hash;
  int priority;
  int sign;  // Turns its values into its parent's.
  Move hole;
};

struct Prover::Children {
  std::array<Child, kMaxHoles> list;
  int size = 0;

  Child* begin() { return list.data(); }
  Child* end() { return list.data() + size; }
};

void Prover::restart(const State& start) {
  sowings_ = Sowings(start);
  table_.forget();
  endgames_.restart(start.holes());
}

/// Plain alpha-beta on estimates. An extra turn costs no depth.
int Prover::shallow_search(const Board& board, int depth, int alpha, int beta) {
  if (board.over()) return kSeed * board.final_lead();
  if (depth == 0 || !effort_->spend()) return estimate(board);
  int best = -kBeyondEstimates;
  for (const bool forcing : {true, false}) {
    for (int hole = sowings_.holes() - 1; hole >= 0 && best < beta; --hole) {
      if (!board.own[hole] || forcing != (board.tactical_score(hole) > 0)) continue;
      Board next = board;
      next.play(hole);
      best = std::max(best, shallow_search_child(board, next, depth, std::max(alpha, best), beta));
    }
  }
  return best;
}

inline int Prover::shallow_search_child(const Board& board, const Board& next, int depth, int alpha,
                                        int beta) {
  if (next.to_move == board.to_move) return shallow_search(next, depth, alpha, beta);
  return -shallow_search(next, depth - 1, -beta, -alpha);
}

inline void Prover::list_children(const Board& board, Children& children) const {
  constexpr int kExtraTurn = 3 * kSeed;
  constexpr int kNearerStore = kSeed / 2;  // Such a move leaves the other extra turns intact.
  for (int hole = sowings_.holes() - 1; hole >= 0; --hole) {
    if (!board.own[hole]) continue;
    Child& child = children.list[children.size++];
    child.board = board;
    child.board.play(hole);
    child.ending = endgames_.covers(child.board) ? endgames_.slot(child.board) : nullptr;
    if (child.ending) {
      __builtin_prefetch(child.ending);
    } else {
      child.hash = child.board.rows_hash();
      table_.prefetch(child.hash);
    }
    child.sign = child.board.to_move == board.to_move ? 1 : -1;
    child.priority = child.sign * (child.board.over() ? kSeed * child.board.final_lead()
                                                      : estimate(child.board));
    if (child.sign > 0) child.priority += kExtraTurn + kNearerStore * hole;
    child.hole = static_cast<Move>(hole);
  }
}

/// The least final lead that the move to `child` is already known to give.
inline int Prover::known_lower_bound(const Child& child) const {
  if (child.board.over()) return child.sign * child.board.final_lead();
  int to_come = -child.board.seeds_left();
  if (!child.ending) {
    const auto known = table_.find(child.hash);
    to_come = std::max<int>(to_come, child.sign > 0 ? known.lower : -known.upper);
  } else if (*child.ending != EndgameDatabase::kUnsolved) {
    to_come = child.sign * *child.ending;
  }
  return child.sign * child.board.lead + to_come;
}

/// As test(), but never from the table. `move` is one to try first, and becomes the best.
int Prover::test_children(const Board& board, int beta, Move& move) {
  Children children;
  list_children(board, children);
  for (const Child& child : children) {
    const int sure = known_lower_bound(child);
    if (sure >= beta) {
      move = child.hole;
      return sure;
    }
  }
  const int depth = children.size > 1 ? ordering_depth(board, beta) : 0;
  int alpha = -kBeyondEstimates;
  for (Child& child : children) {
    if (depth > 0) {
      child.priority =
          shallow_search_child(board, child.board, depth, alpha - kSeed, kBeyondEstimates);
      alpha = std::max(alpha, child.priority);
    }
    if (child.hole == move) child.priority = kBeyondEstimates;
  }

  int best = -kBeyondEstimates;
  for (int left = children.size; left > 0 && best < beta; --left) {
    Child& child =
        *std::max_element(children.begin(), children.end(),
                          [](const Child& a, const Child& b) { return a.priority < b.priority; });
    child.priority = -2 * kBeyondEstimates;
    best = std::max(best, child.sign * test(child.board, child.sign > 0 ? beta : 1 - beta));
    move = child.hole;
  }
  return best;
}

/// Of the mover's final lead: a lower bound of `beta` or more, or else an upper bound.
int Prover::test(const Board& board, int beta) {
  if (board.over()) return board.final_lead();
  if (board.lead + board.seeds_left() < beta) return board.lead + board.seeds_left();
  if (endgames_.covers(board)) return endgames_.final_lead(board, *effort_);
  if (!effort_->spend()) return 0;
  endgames_.grow_if_worthwhile(effort_->budget().nodes() - first_node_);
  const std::uint64_t hash = board.rows_hash();
  const auto known = table_.find(hash);
  if (board.lead + known.lower >= beta) return board.lead + known.lower;
  if (board.lead + known.upper < beta) return board.lead + known.upper;

  const std::int64_t nodes_before = effort_->budget().nodes();
  Move move = known.move;
  const int bound = test_children(board, beta, move);
  if (effort_->stopped()) return 0;
  table_.store(hash, known, bound - board.lead, beta - board.lead, move,
               effort_->budget().nodes() - nodes_before);
  return bound;
}

search::Proof Prover::solve(const State& state, search::Effort& effort) {
  assert(!state.over() && state.holes() == sowings_.holes());
  effort_ = &effort;
  first_node_ = effort.budget().nodes();
  const Board board(state, sowings_);
  search::Proof proof = {board.lead - board.seeds_left(), board.lead + board.seeds_left(),
                         state.legal_moves()[0]};
  int guess = shallow_search(board, ordering_depth(board, board.lead) + 1, -kBeyondEstimates,
                             kBeyondEstimates) /
              kSeed;
  while (proof.lower < proof.upper) {
    const int beta = std::clamp(guess, proof.lower + 1, proof.upper);
    Move move = proof.move;
    guess = test_children(board, beta, move);
    if (effort.stopped()) break;
    (guess >= beta ? proof.lower : proof.upper) = guess;
    if (guess >= beta) proof.move = move;
  }
  return proof;
}

}  // namespace vmakni::kalah
