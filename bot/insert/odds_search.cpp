#include "bot/insert/odds_search.hpp"

#include "bot/insert/weights.hpp"

namespace vmakni::insert {
namespace {

constexpr int kEndingTiles = 3;
constexpr int kCostlyEffort = 5 * kDoubling;

// These were tuned by self-play, with SPSA.
constexpr int kPlyCost = 23;  // Effort that is lost on each move, so that every line ends.
/// A move is searched again only when it is due this much more than it has had.
constexpr int kEffortStep = 26;
constexpr int kHoldingBonus = 14;  // For the odds of a position with a likely move.
constexpr int kTryingBonus = 5;    // And for one without.
// In sixteenths. The moves of a position tend to succeed or fail together, so the odds of the
// others count for less than their sum.
constexpr int kEvaluationScale = 24;
constexpr int kOthersWhenLikely = 13;
constexpr int kOthersWhenUnlikely = 8;
constexpr int kEffortLostToOthers = 12;
constexpr int kEffortLostBehindBest = 14;

/// The odds of a position's moves, and the effort that each has had.
template <class Level>
struct Edges {
  using Signed = kernel::Signed;

  static Signed lanes(int half) { return Signed{0, 1, 2, 3, 4, 5, 6, 7} + half * kernel::kWidth; }

  int best_odds() const { return Level::largest(kernel::larger(odds[0], odds[1])); }

  /// By how much the sum of all odds exceeds the best. Powers of two are joined by straight lines.
  int surplus(int best) const {
    constexpr int kScaleBits = 10;
    const auto power = [&](const Signed& own) {
      const Signed below = best - own;
      return (2 * kDoubling - (below & (kDoubling - 1))) << kScaleBits >>
             kernel::smaller(below >> kDoublingBits, Signed{} + 31);
    };
    const int sum = Level::sum(power(odds[0]) + power(odds[1]));
    const int fraction_bits = 31 - __builtin_clz(sum) - kDoublingBits;
    return (fraction_bits - kScaleBits - 2) * kDoubling + (sum >> fraction_bits);
  }

  /// Of the moves that are due more effort than they have had, the one that is due the most, as
  /// that effort times kLanes plus its lane; 0 if there is none. The best move is due `most`.
  int neediest(int best, int most) const {
    const auto keys = [&](int half) {
      const Signed due = most + ((odds[half] - best) * kEffortLostBehindBest >> 4);
      return (due > efforts[half]) & (odds[half] > -OddsSearch::kSure) &
             (due * kLanes + lanes(half));
    };
    return Level::largest(kernel::larger(keys(0), keys(1)));
  }

  /// Without a store to memory, which the next load of a whole vector would have to wait for.
  void set(Lane lane, int new_odds, int effort) {
    for (int half = 0; half < 2; ++half) {
      odds[half] = lanes(half) == lane ? Signed{} + new_odds : odds[half];
      efforts[half] = lanes(half) == lane ? Signed{} + effort : efforts[half];
    }
  }

  Signed odds[2];
  Signed efforts[2];
};

/// The odds of a position that is not decided.
inline int combined_odds(int best, int surplus) {
  const int odds = best > 0 ? best + (surplus * kOthersWhenLikely >> 4) + kHoldingBonus
                            : best + (surplus * kOthersWhenUnlikely >> 4) + kTryingBonus;
  return std::clamp(odds, 1 - OddsSearch::kSure, OddsSearch::kSure - 1);
}

}  // namespace

void OddsSearch::start(const std::vector<Tile>& tiles, std::size_t table_bytes) {
  table_.reset(table_bytes);
  upcoming_.clear();
  for (int ply = 0; ply < static_cast<int>(tiles.size()); ++ply) upcoming_.emplace_back(tiles, ply);
}

template <class Level>
int OddsSearch::visit(const Node& node, int beta, int effort) {
  using namespace kernel;
  const int tiles_left = static_cast<int>(upcoming_.size()) - node.ply;
  if (tiles_left <= kEndingTiles) {
    return ending_->bound(node, tiles_left, beta, *budget_) >= beta ? kSure : -kSure;
  }
  budget_->spend(2);  // It takes twice as long as a node of the other searches.
  const OddsTable::Key key = table_.key_of(node, beta);
  const bool is_costly = effort >= kCostlyEffort;
  if (effort > kPlyCost + kEffortStep) table_.prefetch(key, is_costly);  // To read or to write.
  Children children;
  expand<Level>(node.board, upcoming_[node.ply].colours[0], children);

  const OddsTable::Entry* known = table_.find(key);
  Edges<Level> edges;
  for (int half = 0; half < 2; ++half) {
    Signed words;
    if (known) {
      words = Signed(load(known->words + half * kWidth));
    } else {
      const Signed spare = Signed(load(children.points + half * kWidth)) - beta;
      const Signed odds = log_odds<Level>(half_of(children, half), upcoming_[node.ply + 1], spare,
                                          kTrainedWeights) *
                              kEvaluationScale >>
                          4;
      words = smaller(larger(odds, Signed{} + 1 - kSure), Signed{} + kSure - 1) * 0x10000;
    }
    const Signed is_move = Signed(where(distinct_moves(node.board), half, ~0U));
    edges.odds[half] = (words >> 16 & is_move) | (-2 * kSure & ~is_move);
    edges.efforts[half] = words & 0xffff;
  }

  for (bool searched = false;; searched = true) {
    const int best = edges.best_odds();
    const int surplus = edges.surplus(best);
    const int most = effort - kPlyCost - (surplus * kEffortLostToOthers >> 4);
    const bool decided = std::abs(best) >= kSure;
    if (searched && budget_->exhausted()) return 0;
    if (const int next = most > 0 && !decided ? edges.neediest(best, most) : 0) {
      const Lane lane = next % kLanes;
      const int due = next / kLanes;
      const Node child = {children.board(lane), node.ply + 1};
      edges.set(lane, -descend(Level{}, child, children.points[lane] - beta + 1, due),
                due + kEffortStep);
      continue;
    }
    if (searched) {
      OddsTable::Entry entry;
      for (int half = 0; half < 2; ++half) {
        store(entry.words + half * kWidth,
              Vector(edges.odds[half]) << 16 | Vector(edges.efforts[half]));
      }
      table_.store(key, is_costly, entry);
    }
    return decided ? best : combined_odds(best, surplus);
  }
}

int OddsSearch::descend(kernel::Scalar /*level*/, const Node& node, int beta, int effort) {
  return visit<kernel::Scalar>(node, beta, effort);
}

int OddsSearch::descend(kernel::Avx2 /*level*/, const Node& node, int beta, int effort) {
  return visit<kernel::Avx2>(node, beta, effort);
}

int OddsSearch::odds(const Node& node, int beta, int effort, FullSearch& ending, Budget& budget) {
  ending_ = &ending;
  budget_ = &budget;
  return avx2_ ? descend(kernel::Avx2{}, node, beta, effort)
               : descend(kernel::Scalar{}, node, beta, effort);
}

Lane OddsSearch::known_move(const Node& node, int beta) {
  const OddsTable::Entry* entry = table_.find(table_.key_of(node, beta));
  if (!entry) return kMoves;
  return static_cast<Lane>(std::max_element(entry->words, entry->words + kMoves) - entry->words);
}

}  // namespace vmakni::insert
