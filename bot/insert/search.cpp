#include "bot/insert/search.hpp"

namespace vmakni::insert {
namespace {

constexpr int kLeastScore = 3;  // Of a move that scores at all.

// A point is kPoint units, and in a selective search kHorizonWeights[depth] units near the horizon.
constexpr int kPoint = 4;
constexpr std::array<int, 3> kHorizonWeights = {0, 2, 3};
constexpr int kReduction = 2;       // Even, so that the same side has the last move.
constexpr int kLookAheadDepth = 5;  // From here on, children are looked up before any is searched.

// Move ordering.
constexpr std::uint32_t kOrderPerPoint = 256;
constexpr std::uint32_t kOrderUnexposed = 400;
constexpr std::uint32_t kOrderFirst = 1 << 20;
constexpr std::uint32_t kHistoryReward = 32;
constexpr int kHistoryFadeShift = 4;

/// The highest key below `previous`. Keys that are not below it wrap round to small differences.
std::uint32_t next_key(const std::array<std::uint32_t, kLanes>& keys, std::uint32_t previous) {
  std::uint32_t nearest = 0;
  for (const std::uint32_t key : keys) nearest = std::max(nearest, key - previous);
  return nearest + previous;
}

}  // namespace

void Search::start(const std::vector<Tile>& tiles, int table_megabytes) {
  tiles_ = tiles;
  table_.reset(table_megabytes);
  history_.assign(tiles.size(), {});
}

inline int Search::weight(int ply, int depth) const {
  const bool near_horizon = depth < static_cast<int>(kHorizonWeights.size());
  return selective_ && near_horizon && depth < tiles_left(ply) ? kHorizonWeights[depth] : kPoint;
}

/// The last two moves, for half of the first ones. Most replies need not be played: it is enough
/// to know whether any of them scores.
template <class Level, int kHalf>
int Search::bound_of_half(const Bitboard& board, int ply, int beta) {
  constexpr LaneSet kHalfLanes = 0xff << kHalf * kernel::kWidth;
  const int own_weight = weight(ply, 2);
  const int reply_weight = weight(ply + 1, 1);
  Children children;
  const LaneSet scoring = kernel::expand_half<Level, kHalf>(board, tiles_[ply], children);
  LaneSet hopeful = distinct_moves(board) & kHalfLanes;
  int best = -kUnbounded;
  if (beta > 0) {
    best = 0;
    hopeful &= scoring;
    for (const Lane lane : Each{hopeful}) {
      if (own_weight * children.points[lane] >= beta) continue;
      best = std::max(best, own_weight * children.points[lane]);
      hopeful ^= 1U << lane;
    }
    if (!hopeful) return best;
  }

  const Tile reply = tiles_[ply + 1];
  const LaneSet exposed = kernel::exposed_half<Level>(children, kHalf, reply);
  if (hopeful & ~exposed) return own_weight * children.points[first_lane(hopeful & ~exposed)];
  for (const Lane lane : Each{hopeful}) {
    const int gain = own_weight * children.points[lane];
    int value = gain - reply_weight * kLeastScore;
    if (value >= beta) {
      value = gain - reply_weight * kernel::most_points<Level>(children.board(lane), reply);
      if (value >= beta) return value;
    }
    best = std::max(best, value);
  }
  return best;
}

template <class Level>
int Search::bound_of_two(const Bitboard& board, int ply, int beta) {
  budget_->spend();
  const int first = bound_of_half<Level, 0>(board, ply, beta);
  return first >= beta ? first : std::max(first, bound_of_half<Level, 1>(board, ply, beta));
}

/// A move that the table already proves good enough, or else the one that was best before.
inline Lane Search::first_to_try(const Children& children, LaneSet moves, const TableEntry& entry,
                                 int beta) {
  if (entry.depth < kLookAheadDepth) return entry.best;
  for (const Lane lane : Each{moves}) {
    const std::uint64_t key = board_key(children.board(lane));
    const TableEntry& child = table_.slot(key, entry.ply + 1, entry.depth - 1);
    if (child.is(key, entry.ply + 1) && child.depth == entry.depth - 1 &&
        kPoint * children.points[lane] - child.upper >= beta) {
      return lane;
    }
  }
  return entry.best;
}

inline Search::Order Search::order_moves(const Children& children, LaneSet moves, LaneSet exposed,
                                         Lane first, int ply) {
  using kernel::Vector;
  Order order;
  for (int half = 0; half < 2; ++half) {
    const std::uint32_t start = half * kernel::kWidth;
    const Vector merit = 1 + kernel::load(children.points + start) * kOrderPerPoint +
                         kernel::load(history_[ply].data() + start) +
                         kernel::where(~exposed, half, kOrderUnexposed) +
                         kernel::where(1U << first, half, kOrderFirst);
    const Vector keys = merit * kLanes + Vector{0, 1, 2, 3, 4, 5, 6, 7} + start;
    kernel::store(order.data() + start, keys & kernel::where(moves, half, ~0U));
  }
  return order;
}

inline void Search::reward(int ply, Lane lane) {
  for (std::uint32_t& merit : history_[ply]) merit -= merit >> kHistoryFadeShift;
  history_[ply][lane] += kHistoryReward;
}

/// Searches the moves of the node that `entry` describes, and notes there the one that suffices.
template <class Level>
int Search::bound_of_moves(const Bitboard& board, int beta, TableEntry& entry) {
  const int ply = entry.ply;
  const int depth = entry.depth;
  const int own_weight = weight(ply, depth);
  Children children;
  kernel::expand<Level>(board, tiles_[ply], children);
  const LaneSet moves = distinct_moves(board);
  const LaneSet exposed = kernel::exposed<Level>(children, tiles_[ply + 1]);
  const Lane first = first_to_try(children, moves, entry, beta);
  const Order order = order_moves(children, moves, exposed, first, ply);

  int best = -kUnbounded;
  for (std::uint32_t key = next_key(order, 1U << 31); key; key = next_key(order, key)) {
    const Lane lane = static_cast<Lane>(key % kLanes);
    const bool is_late = best > -kUnbounded;
    const Bitboard child = children.board(lane);
    const int gain = own_weight * children.points[lane];
    const int shortfall = beta - gain + (exposed >> lane & 1 ? kPoint * kLeastScore : 0);
    const bool reduce = selective_ && is_late && shortfall >= kPoint * kLeastScore;

    // A reduced move that turns out well is searched again in full.
    int value = 0;
    for (int rest = reduce ? std::max(depth - 1 - kReduction, 2) : depth - 1;; rest = depth - 1) {
      value = gain - (rest == 2 ? bound_of_two<Level>(child, ply + 1, gain - beta + 1)
                                : descend(Level{}, child, ply + 1, rest, gain - beta + 1));
      if (value < beta || rest == depth - 1) break;
    }
    if (budget_->exhausted()) break;
    if (value >= beta) {
      entry.best = static_cast<std::uint8_t>(lane);
      if (is_late) reward(ply, lane);
      return value;
    }
    best = std::max(best, value);
  }
  return best;
}

template <class Level>
int Search::bound_of_node(const Bitboard& board, int ply, int depth, int beta) {
  const std::uint64_t key = board_key(board);
  TableEntry& slot = table_.slot(key, ply, depth);
  TableEntry entry{key,        static_cast<std::uint16_t>(ply),  -kUnbounded,
                   kUnbounded, static_cast<std::uint8_t>(depth), kMoves};
  if (slot.is(key, ply)) {
    // A deeper value is better, but it is not the value of the full tree of this depth.
    if (slot.depth == depth || (selective_ && slot.depth > depth)) {
      if (slot.lower >= beta) return slot.lower;
      if (slot.upper < beta) return slot.upper;
    }
    if (slot.depth == depth) entry = slot;
    entry.best = slot.best;
  }
  if (!budget_->spend()) return 0;

  const int value = bound_of_moves<Level>(board, beta, entry);
  if (budget_->exhausted()) return 0;
  (value >= beta ? entry.lower : entry.upper) = static_cast<std::int16_t>(value);
  slot = entry;
  return value;
}

int Search::descend(kernel::Scalar /*level*/, const Bitboard& board, int ply, int depth, int beta) {
  return bound_of_node<kernel::Scalar>(board, ply, depth, beta);
}

int Search::descend(kernel::Avx2 /*level*/, const Bitboard& board, int ply, int depth, int beta) {
  return bound_of_node<kernel::Avx2>(board, ply, depth, beta);
}

/// For the root, where speed does not matter. `ply` and `depth` are those of the children's parent.
int Search::bound_of_move(const Children& children, Lane lane, int ply, int depth, int beta) {
  const int gain = weight(ply, depth) * children.points[lane];
  const Bitboard child = children.board(lane);
  if (depth == 1) return gain;
  const int child_beta = gain - beta + 1;
  if (depth > 3) {
    return gain - (avx2_ ? descend(kernel::Avx2{}, child, ply + 1, depth - 1, child_beta)
                         : descend(kernel::Scalar{}, child, ply + 1, depth - 1, child_beta));
  }
  Children replies;
  calls_.expand(child, tiles_[ply + 1], replies);
  int best = -kUnbounded;
  for (const Lane reply : Each{distinct_moves(child)}) {
    best = std::max(best, bound_of_move(replies, reply, ply + 1, depth - 1, child_beta));
    if (best >= child_beta) break;
  }
  return gain - best;
}

/// Closes in on the value from `guess`. The first depth needs no budget, so it always has a value.
template <class Bound>
std::optional<int> Search::converge(int guess, int depth, Bound bound_at) {
  int lower = -kUnbounded;
  int upper = kUnbounded;
  while (lower < upper) {
    const int beta = guess == lower ? guess + 1 : guess;
    guess = bound_at(beta);
    if (!budget_->spend() && depth > 1) return std::nullopt;
    (guess >= beta ? lower : upper) = guess;
  }
  return lower;
}

int Search::reachable(const Node& root, int depth) const {
  return std::clamp(depth, 1, std::min(kMaxDepth, tiles_left(root.ply)));
}

/// Only searches that are not selective reach the end of the game, so the table's entries for the
/// whole rest of a game are exact in either mode.
void Search::begin_iteration(const Node& root, int depth) {
  selective_ = mode_ == Mode::kSelective && depth < tiles_left(root.ply);
}

Advice Search::best_move(const Node& root, int depth, Budget& budget) {
  budget_ = &budget;
  Children children;
  calls_.expand(root.board, tiles_[root.ply], children);
  // A move keeps its place until another beats it, so ties go to what was best at lesser depths,
  // which is worth about a ply. The shuffle keeps the remaining ties from making a habit.
  std::vector<Lane> order;
  for (const Lane lane : Each{distinct_moves(root.board)}) order.push_back(lane);
  Random(board_key(root.board) + root.ply).shuffle(order);

  Advice advice;
  const auto bound_at = [&](int beta) {
    int best = -kUnbounded;
    for (auto lane = order.begin(); lane != order.end() && best < beta; ++lane) {
      best = std::max(best, bound_of_move(children, *lane, root.ply, advice.depth + 1, beta));
      if (budget.exhausted() && advice.depth > 0) break;
      if (best >= beta) std::rotate(order.begin(), lane, lane + 1);
    }
    return best;
  };
  int guess = 0;
  do {
    begin_iteration(root, advice.depth + 1);
    const std::optional<int> value = converge(guess, advice.depth + 1, bound_at);
    if (!value) break;
    guess = *value;
    ++advice.depth;
  } while (advice.depth < reachable(root, depth) && !(budget.saves_time() && budget.used() > 0.5));

  advice.value = static_cast<double>(guess) / kPoint;
  advice.exact = advice.depth == tiles_left(root.ply);
  advice.line = expected_line(root, order.front(), advice.depth);
  return advice;
}

PerMove Search::move_values(const Node& root, int depth, double share, Budget& budget) {
  budget_ = &budget;
  Children children;
  calls_.expand(root.board, tiles_[root.ply], children);
  PerMove values{};
  for (int now = 1; now <= reachable(root, depth) && (now == 1 || budget.used() < share); ++now) {
    begin_iteration(root, now);
    PerMove deeper{};
    for (const Lane lane : Each{distinct_moves(root.board)}) {
      const std::optional<int> value =
          converge(static_cast<int>(values[lane] * kPoint), now,
                   [&](int beta) { return bound_of_move(children, lane, root.ply, now, beta); });
      if (!value) return values;
      deeper[lane] = static_cast<double>(*value) / kPoint;
    }
    for (const Lane lane : Each{kAllMoves}) values[lane] = deeper[distinct_twin(root.board, lane)];
  }
  return values;
}

/// As far as the table remembers it; the last two moves of a search are never stored.
std::vector<Move> Search::expected_line(Node node, Lane lane, int depth) {
  std::vector<Move> line{move_of(lane)};
  while (--depth > 0) {
    Children children;
    calls_.expand(node.board, tiles_[node.ply], children);
    node = {children.board(lane), node.ply + 1};
    const std::uint64_t key = board_key(node.board);
    const TableEntry& entry = table_.slot(key, node.ply, depth);
    if (!entry.is(key, node.ply) || entry.best == kMoves) break;
    lane = entry.best;
    line.push_back(move_of(lane));
  }
  return line;
}

}  // namespace vmakni::insert
