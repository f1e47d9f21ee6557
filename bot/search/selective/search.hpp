#pragma once
// Principal-variation search with the pruning that chess programs have made common: null moves,
// futility, late-move reductions, singular extensions and quiescence. See traits.hpp for its input.
// Scores are for the seat to move; a win in N plies from the root is kWin - N.

#include <array>
#include <cassert>
#include <vector>

#include "bot/search/effort.hpp"
#include "bot/search/selective/move_order.hpp"
#include "bot/search/selective/traits.hpp"
#include "bot/search/transposition_table.hpp"

namespace vmakni::search {

constexpr int kMaxPly = 120;
constexpr bool is_mate_score(int score) {
  return score >= kWin - kMaxPly || score <= kMaxPly - kWin;
}

struct Variation {
  std::vector<Move> line;
  int score = 0;
};

template <class Traits>
class SelectiveSearch {
 public:
  using Board = typename Traits::Board;
  using State = typename Traits::State;

  SelectiveSearch(const Traits& traits, const State& start, int table_bits)
      : traits_(traits), table_(table_bits, 32), root_(traits.board(start)) {
    for (int i = 1; i < kLogarithms; ++i) logarithm_[i] = kOnePly * whole_log2(i * i * i * i) / 4;
  }

  bool has_searched() const { return effort_ != nullptr; }
  /// For another game, before any search.
  void set_traits(const Traits& traits) {
    assert(!has_searched());
    traits_ = traits;
  }

  void set_root(const State& state, Effort& effort) {
    assert(!state.over());
    effort_ = &effort;
    root_ = traits_.board(state);
    best_ = {{traits_.moves(root_)[0]}, 0};
    earlier_keys_.clear();
    if constexpr (Traits::kRepeats) {
      const auto& past = state.repetitions();
      for (int i = 0; i + 1 < past.size(); ++i) earlier_keys_.push_back(past[i]);
    }
    frame(0).reversible_plies = static_cast<int>(earlier_keys_.size());
  }

  /// Searches to `depth` in a window round the last score. False if the effort ran out; best() may
  /// have improved even so.
  bool deepen(int depth) {
    assert(effort_ && depth >= 1 && depth <= kMaxDepth);
    int width = depth < kAspirationMinDepth ? 2 * kWin : kAspiration;
    int alpha = std::max(best_.score - width, -kWin);
    int beta = std::min(best_.score + width, kWin);
    for (;; width *= 2) {
      const int score = search(root_, {0, depth, alpha, beta, kPv});
      if (effort_->stopped()) return false;
      if (score > alpha && score < beta) return true;
      (score <= alpha ? alpha : beta) =
          std::clamp(score + (score <= alpha ? -width : width), -kWin, kWin);
    }
  }

  const Variation& best() const { return best_; }

 private:
  using Moves = decltype(std::declval<const Traits&>().moves(std::declval<const Board&>()));

  // Depths are in plies, and margins in units of Traits::kFutilityMargin unless they say otherwise.
  static constexpr int kAspirationMinDepth = 5;
  static constexpr int kAspiration = 20;  // In units of score.
  static constexpr int kFutilityMaxDepth = 7;
  static constexpr int kNullMoveMinDepth = 3;
  static constexpr int kNullReduction = 3;
  static constexpr int kIirMinDepth = 4;  // Internal iterative reduction, with no hash move.
  static constexpr int kSingularMinDepth = 7;
  static constexpr int kSingularMargin = 2;  // In units of score for each ply.
  static constexpr int kQuietsAlwaysTried = 3;
  static constexpr int kOnePly = 16;  // Reductions are summed in fractions of a ply.
  static constexpr int kBaseReduction = 12;
  static constexpr int kLogReductionDivisor = 72;
  static constexpr int kHistoryPerFraction = 350;
  static constexpr int kBonusPerPly = 160;
  static constexpr int kLargestBonus = 1400;
  static constexpr int kLogarithms = 64;
  static constexpr int kQuietsRemembered = 32;
  static constexpr int kForcingRank = 1 << 16;  // Above any quiet move's history score.

  /// Knuth and Moore's three types of node.
  enum Expected { kPv, kCut, kAll };

  struct Node {
    int ply;
    int depth;
    int alpha;
    int beta;
    Expected expected;
    Move excluded = kNoMove;

    bool is_pv() const { return expected == kPv; }
    /// Of the first child, if the turn passes.
    Expected opposite() const { return is_pv() ? kPv : expected == kCut ? kAll : kCut; }
  };

  /// What is known of one node on the path from the root.
  struct Frame {
    std::uint64_t key = 0;
    int reversible_plies = 0;
    int evaluation = 0;
    int kind = Traits::kMoveKinds;  // Of the move being searched; kMoveKinds for a null move.
    bool in_check = false;
    bool improving = false;
    Move killer = kNoMove;
    int line_length = 0;
    std::array<Move, kMaxPly> line{};
  };

  static constexpr int whole_log2(int number) { return 31 - __builtin_clz(number); }
  Frame& frame(int ply) { return frames_[ply + 2]; }

  QuietHistory::Context context(const Board& board, int ply) {
    return {traits_.to_move(board), frame(ply - 1).kind, frame(ply - 2).kind};
  }

  /// The table counts the plies to a win from the node, and the search from the root.
  static int shifted(int score, int plies) {
    return !is_mate_score(score) ? score : score > 0 ? score + plies : score - plies;
  }

  /// One repetition counts as a draw: whoever gains by it can bring about the next.
  bool repeats(int ply) {
    for (int back = 4; back <= frame(ply).reversible_plies; back += 2) {
      const std::uint64_t key =
          back <= ply ? frame(ply - back).key : earlier_keys_.end()[ply - back];
      if (key == frame(ply).key) return true;
    }
    return false;
  }

  /// Searches `next` to the depth of `node`, whose other parts are as seen from `board`.
  int descend(const Board& board, const Board& next, Node node) {
    if constexpr (Traits::kRepeats) {
      frame(node.ply + 1).reversible_plies =
          traits_.irreversible(board, next) ? 0 : frame(node.ply).reversible_plies + 1;
    }
    if (traits_.to_move(next) == traits_.to_move(board)) {
      return search(next, {node.ply + 1, node.depth, node.alpha, node.beta, node.expected});
    }
    return -search(next, {node.ply + 1, node.depth, -node.beta, -node.alpha, node.opposite()});
  }

  int search(const Board& board, Node node) {
    assert(node.ply >= 0 && node.ply < kMaxPly);
    Frame& here = frame(node.ply);
    here.line_length = 0;
    here.key = traits_.key(board);
    if (!effort_->spend()) return 0;
    if (node.ply > 0) {
      if (const auto result = traits_.result(board)) return shifted(*result, -node.ply);
      if (Traits::kRepeats && repeats(node.ply)) return 0;
      if (node.ply + 1 >= kMaxPly) return traits_.evaluate(board);
      if (node.alpha >= kWin - node.ply) return node.alpha;  // A sooner win is known.
      if (node.beta <= node.ply - kWin) return node.beta;
    }
    here.in_check = traits_.in_check(board);

    TranspositionTable::Entry stored = {0, 0, kNoMove, Bound::kNone, 0, false};
    if (const TranspositionTable::Entry* entry =
            node.excluded == kNoMove ? table_.find(here.key) : nullptr) {
      stored = *entry;
      const int score = shifted(static_cast<int>(stored.value), -node.ply);
      if (!node.is_pv() && stored.depth >= node.depth &&
          allows_cutoff(stored.bound, score, node.alpha, node.beta)) {
        return score;
      }
    }
    if (node.depth <= 0) return quiesce(board, node);

    if (node.excluded == kNoMove) {
      here.evaluation = here.in_check ? -kWin : traits_.evaluate(board);
      here.improving = !here.in_check && here.evaluation > frame(node.ply - 2).evaluation;
      if (const auto score = prune_node(board, node)) return *score;
      if (stored.move == kNoMove && node.depth >= kIirMinDepth) --node.depth;
    }
    frame(node.ply + 1).killer = kNoMove;
    return expand(board, node, stored);
  }

  int quiesce(const Board& board, Node node) {
    const bool in_check = frame(node.ply).in_check;
    int best = in_check ? node.ply - kWin : traits_.evaluate(board);
    if (!in_check && (best >= node.beta || node.depth <= -Traits::kQuiescencePlies)) return best;

    const auto rank_of = [&](Move move) { return traits_.tactical_score(board, move); };
    MovePicker<Moves> picker(in_check ? traits_.moves(board) : traits_.forcing_moves(board),
                             rank_of);
    while (!picker.empty() && best < node.beta) {
      const Move move = picker.take();
      if (!is_mate_score(best) && traits_.fails_see(board, move, 0)) continue;
      if (!is_mate_score(best) && in_check && traits_.tactical_score(board, move) == 0) break;
      Board next = board;
      next.play(move);
      node.alpha = std::max(node.alpha, best);
      best = std::max(
          best,
          descend(board, next, {node.ply, node.depth - 1, node.alpha, node.beta, node.expected}));
    }
    return best;
  }

  /// A score of beta or more, if the mover is so far ahead that no move need be looked at.
  std::optional<int> prune_node([[maybe_unused]] const Board& board, const Node& node) {
    Frame& here = frame(node.ply);
    const int lead = here.evaluation - node.beta;
    if (Traits::kFutilityMargin == 0 || node.is_pv() || lead < 0 || is_mate_score(node.beta))
      return {};
    if (node.depth <= kFutilityMaxDepth &&
        lead >= Traits::kFutilityMargin * std::max(node.depth - here.improving, 1)) {
      return node.beta + lead / 2;
    }
    if constexpr (Traits::kNullMoves) {
      const bool after_null_move = frame(node.ply - 1).kind == Traits::kMoveKinds;
      if (node.depth < kNullMoveMinDepth || after_null_move || !traits_.may_pass(board)) return {};
      const int reduction = kNullReduction + node.depth / 3 + (lead > 2 * Traits::kFutilityMargin);
      here.kind = Traits::kMoveKinds;
      const int score = descend(
          board, traits_.pass(board),
          {node.ply, std::max(node.depth - reduction, 0), node.alpha, node.beta, node.expected});
      if (score >= node.beta) return is_mate_score(score) ? node.beta : score;
    }
    return {};
  }

  int rank(const Board& board, int ply, Move move, Move stored_move) {
    if (move == stored_move) return 2 * kForcingRank;
    if (const int tactical = traits_.tactical_score(board, move)) {
      return tactical + (traits_.fails_see(board, move, 0) ? -kForcingRank : kForcingRank);
    }
    if (move == frame(ply).killer) return kForcingRank;
    return history_.score(context(board, ply), move, traits_.kind(board, move));
  }

  /// Whether a move is too unlikely to matter, this near the horizon, to be searched at all.
  bool is_futile(const Board& board, const Node& node, Move move, bool quiet, int tried) {
    if (Traits::kFutilityMargin == 0 || node.ply == 0 || node.depth > kFutilityMaxDepth)
      return false;
    const Frame& here = frame(node.ply);
    if (quiet && !here.in_check && !traits_.gives_check(board, move)) {
      if (tried >= kQuietsAlwaysTried + node.depth * node.depth / (here.improving ? 1 : 2))
        return true;
      if (here.evaluation + Traits::kFutilityMargin * (node.depth + 1) <= node.alpha) return true;
    }
    return traits_.fails_see(board, move, Traits::kFutilityMargin * node.depth) &&
           !leaves_no_choice(board, move);
  }

  /// Mating sacrifices look like this, and with one reply they cost little to search.
  bool leaves_no_choice(const Board& board, Move move) const {
    if (!traits_.gives_check(board, move)) return false;
    Board next = board;
    next.play(move);
    return traits_.moves(next).size() <= 1;
  }

  /// Whether the stored move is so much better than all others that it deserves another ply.
  bool is_singular(const Board& board, const Node& node, const TranspositionTable::Entry& stored) {
    const int score = static_cast<int>(stored.value);
    if (node.ply == 0 || node.depth < kSingularMinDepth || stored.bound == Bound::kUpper ||
        stored.depth < node.depth / 2 + 2 || is_mate_score(score) || node.ply > 2 * node.depth) {
      return false;
    }
    const int bar = score - kSingularMargin * node.depth;
    return search(board, {node.ply, (node.depth - 1) / 2, bar - 1, bar, kAll, stored.move}) < bar;
  }

  /// The later a quiet move comes, and the worse its record, the less deep it is first searched.
  int reduction(const Board& board, const Node& node, Move move, int tried) {
    const Frame& here = frame(node.ply);
    const auto log = [&](int number) { return logarithm_[std::min(number, kLogarithms - 1)]; };
    const int history = history_.score(context(board, node.ply), move, here.kind);
    const int plies = (node.expected == kCut) - node.is_pv() - (move == here.killer);
    const int fractions = kBaseReduction + log(node.depth) * log(tried + 1) / kLogReductionDivisor +
                          kOnePly * plies + kOnePly / 2 * !here.improving -
                          history / kHistoryPerFraction;
    return std::clamp(fractions / kOnePly, 0, std::max(node.depth - 2, 0));
  }

  /// A later move gets the full depth and window only once cheaper searches say it may be best.
  int try_later_move(const Board& board, const Board& next, const Node& node, int depth,
                     int reduced_by) {
    Node scout = {node.ply, depth - reduced_by, node.alpha, node.alpha + 1, kAll};
    int score = descend(board, next, scout);
    if (score > node.alpha && reduced_by > 0) {
      scout.depth = depth;
      scout.expected = node.expected == kCut ? kCut : kAll;
      score = descend(board, next, scout);
    }
    if (score <= node.alpha || !node.is_pv()) return score;
    return descend(board, next, {node.ply, depth, node.alpha, node.beta, kPv});
  }

  int try_move(const Board& board, const Node& node, Move move, int tried, bool singular) {
    Board next = board;
    next.play(move);
    table_.prefetch(traits_.key(next));
    frame(node.ply).kind = traits_.kind(board, move);
    const bool checks = traits_.in_check(next);
    const int depth = node.depth - 1 + (singular || (checks && !traits_.fails_see(board, move, 0)));
    if (tried == 0) {
      return descend(board, next, {node.ply, depth, node.alpha, node.beta, node.expected});
    }
    const bool reducible =
        tried > node.is_pv() && !checks && traits_.tactical_score(board, move) == 0;
    return try_later_move(board, next, node, depth,
                          reducible ? reduction(board, node, move, tried) : 0);
  }

  int expand(const Board& board, Node node, const TranspositionTable::Entry& stored) {
    const Move hash_move = node.ply == 0 ? best_.line[0] : stored.move;
    MovePicker<Moves> picker(traits_.moves(board),
                             [&](Move move) { return rank(board, node.ply, move, hash_move); });
    if (picker.empty()) return frame(node.ply).in_check ? node.ply - kWin : 0;

    const int first_alpha = node.alpha;
    int best = -kWin;
    Move best_move = stored.move;
    MoveList<kQuietsRemembered> failed_quiets;
    for (int tried = 0; !picker.empty() && best < node.beta;) {
      const Move move = picker.take();
      const bool quiet = traits_.tactical_score(board, move) == 0;
      if (move == node.excluded) continue;
      if (!is_mate_score(best) && is_futile(board, node, move, quiet, tried)) continue;
      const bool singular = move == stored.move && is_singular(board, node, stored);
      const int score = try_move(board, node, move, tried++, singular);
      if (effort_->stopped()) return 0;
      best = std::max(best, score);
      if (score > node.alpha) {
        if (node.is_pv()) update_pv(node.ply, move, score);
        best_move = move;
        if (score < node.beta) node.alpha = score;
      }
      if (quiet && score >= node.beta) reward(board, node, move, failed_quiets);
      if (quiet && failed_quiets.size() < kQuietsRemembered) failed_quiets.push_back(move);
    }
    if (node.excluded == kNoMove) {
      table_.store(frame(node.ply).key, {0, static_cast<float>(shifted(best, node.ply)), best_move,
                                         bound_of(best, first_alpha, node.beta),
                                         static_cast<std::uint8_t>(node.depth), true});
    }
    return best;
  }

  void update_pv(int ply, Move move, int score) {
    auto& line = frame(ply).line;
    const Frame& below = frame(ply + 1);
    line[0] = move;
    const auto end = std::copy_n(below.line.begin(), below.line_length, line.begin() + 1);
    frame(ply).line_length = below.line_length + 1;
    if (ply == 0) best_ = {{line.begin(), end}, score};
  }

  void reward(const Board& board, const Node& node, Move move,
              const MoveList<kQuietsRemembered>& failed) {
    const int bonus = std::min(kBonusPerPly * node.depth, kLargestBonus);
    const auto where = context(board, node.ply);
    history_.reward(where, move, traits_.kind(board, move), bonus);
    for (const Move other : failed)
      history_.reward(where, other, traits_.kind(board, other), -bonus);
    frame(node.ply).killer = move;
  }

  Traits traits_;
  TranspositionTable table_;
  QuietHistory history_{Traits::kMoveKinds};
  std::array<int, kLogarithms> logarithm_{};  // To base 2, in fractions of a ply.
  std::array<Frame, kMaxPly + 3> frames_{};
  std::vector<std::uint64_t> earlier_keys_;  // Of the game before the root.
  Board root_;
  Variation best_;
  Effort* effort_ = nullptr;
};

}  // namespace vmakni::search
