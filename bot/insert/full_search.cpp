#include "bot/insert/full_search.hpp"

#include "bot/insert/threats.hpp"

namespace vmakni::insert {
namespace {

constexpr int kLeastScore = 3;  // Of a move that scores at all.

constexpr Lane kMiddleFromTop = 7;

// Depths from which...
constexpr int kStoredDepth = 4;    // positions go into the table,
constexpr int kDeepDepth = 6;      // they go into its large part, and children are looked up first,
constexpr int kFarAheadDepth = 7;  // and threats order the moves even of a mover who is far ahead.
constexpr int kFarAhead = 9;       // Points above beta.
constexpr int kFarBehind = 6;

// Move ordering. A tile in a side column gives the opponent one more distinct move to try.
constexpr std::uint32_t kOrderBase = 1000;
constexpr std::uint32_t kOrderPerPoint = 256;
constexpr std::uint32_t kOrderUnexposed = 300;
constexpr std::uint32_t kOrderPerSideTile = 60;
constexpr std::uint32_t kOrderFirst = 1 << 20;
constexpr std::uint32_t kHistoryReward = 48;
constexpr int kHistoryFadeShift = 4;

}  // namespace

void FullSearch::start(const std::vector<Tile>& tiles, std::size_t table_bytes) {
  table_.reset(table_bytes);
  tiles_ = tiles;
  history_.assign(tiles.size(), {});
}

/// The last two moves, for half of the first ones. Most replies need not be played: it is enough
/// to know whether any of them scores.
template <class Level, int kHalf>
int FullSearch::bound_of_half(const Bitboard& board, int ply, int beta) {
  constexpr LaneSet kHalfLanes = 0xff << kHalf * kernel::kWidth;
  Children children;
  const LaneSet scoring = kernel::expand_half<Level, kHalf>(board, tiles_[ply], children);
  LaneSet hopeful = distinct_moves(board) & kHalfLanes;
  int best = -kUnbounded;
  if (beta > 0) {
    best = 0;
    hopeful &= scoring;
    for (const Lane lane : Each{hopeful}) {
      if (children.points[lane] >= beta) continue;
      best = std::max(best, children.points[lane]);
      hopeful ^= 1U << lane;
    }
    if (!hopeful) return best;
  }

  const Tile reply = tiles_[ply + 1];
  const LaneSet exposed = kernel::exposed_half<Level>(children, kHalf, reply);
  if (hopeful & ~exposed) return children.points[first_lane(hopeful & ~exposed)];
  for (const Lane lane : Each{hopeful}) {
    int value = children.points[lane] - kLeastScore;
    if (value >= beta) {
      value = children.points[lane] - kernel::most_points<Level>(children.board(lane), reply);
      if (value >= beta) return value;
    }
    best = std::max(best, value);
  }
  return best;
}

template <class Level>
int FullSearch::bound_of_two(const Bitboard& board, int ply, int beta) {
  budget_->spend();
  const int first = bound_of_half<Level, 0>(board, ply, beta);
  return first >= beta ? first : std::max(first, bound_of_half<Level, 1>(board, ply, beta));
}

/// Three or four moves from the end, answers all the `moves` with one reply: the greediest, if the
/// mover could pass. The mover then has only one more move, whose points give an upper bound.
/// Returns the moves that are not refuted, and raises `best` to the bounds of the others.
template <class Level>
LaneSet FullSearch::sweep(const Bitboard& board, const Children& children, int ply, int beta,
                          int& best) {
  Children answered;
  kernel::expand<Level>(board, tiles_[ply + 1], answered);
  const Lane reply = answered.scoring ? first_lane(answered.greediest()) : kMiddleFromTop;
  kernel::answer<Level>(children, reply, tiles_[ply + 1], answered);
  const LaneSet moves = distinct_moves(board);
  const LaneSet exposed = moves & kernel::exposed<Level>(answered, tiles_[ply + 2]);
  const auto last_points = kernel::most_points_of_each<Level>(answered, exposed, tiles_[ply + 2]);
  LaneSet hopeful = 0;
  for (const Lane lane : Each{moves}) {
    const int bound = children.points[lane] - answered.points[lane] + last_points[lane];
    hopeful |= LaneSet{bound >= beta} << lane;
    best = std::max(best, bound < beta ? bound : best);
  }
  return hopeful;
}

inline TableEntry& FullSearch::slot(std::uint64_t key, int ply, int depth) {
  return table_.slot(key, ply, depth < kDeepDepth);
}

/// A move that the table already proves good enough, or else the one that was best before.
inline Lane FullSearch::first_to_try(const Children& children, LaneSet moves,
                                     const TableEntry& entry, int beta) {
  if (entry.depth < kDeepDepth) return entry.best;
  for (const Lane lane : Each{moves}) {
    __builtin_prefetch(&slot(board_key(children.board(lane)), entry.ply + 1, entry.depth - 1));
  }
  for (const Lane lane : Each{moves}) {
    const std::uint64_t key = board_key(children.board(lane));
    const TableEntry& child = slot(key, entry.ply + 1, entry.depth - 1);
    if (child.is(key, entry.ply + 1) && child.depth == entry.depth - 1 &&
        children.points[lane] - child.upper >= beta) {
      return lane;
    }
  }
  return entry.best;
}

template <class Level>
MoveOrder FullSearch::order_moves(const Children& children, LaneSet moves, Lane first, int ply,
                                  int depth, int beta) {
  using kernel::Vector;
  const bool threats_matter = beta <= kFarBehind && (depth >= kFarAheadDepth || beta >= -kFarAhead);
  const LaneSet exposed = threats_matter ? kernel::exposed<Level>(children, tiles_[ply + 1]) : 0;
  MoveOrder order;
  for (int half = 0; half < 2; ++half) {
    const int start = half * kernel::kWidth;
    const Vector sides = kernel::load(children.occupied + start) & (kLeftColumn | kRightColumn);
    const Vector merits = kOrderBase + kernel::load(children.points + start) * kOrderPerPoint +
                          kernel::load(history_[ply].data() + start) +
                          kernel::where(~exposed, half, kOrderUnexposed) +
                          kernel::where(1U << first, half, kOrderFirst) -
                          kernel::popcount<Level>(sides) * kOrderPerSideTile;
    order.set(half, merits, moves);
  }
  return order;
}

inline void FullSearch::reward(int ply, Lane lane) {
  for (std::uint32_t& merit : history_[ply]) merit -= merit >> kHistoryFadeShift;
  history_[ply][lane] += kHistoryReward;
}

/// Searches the moves of the node that `entry` describes, and notes there the one that suffices.
template <class Level>
int FullSearch::bound_of_moves(const Bitboard& board, int beta, TableEntry& entry) {
  const int ply = entry.ply;
  const int depth = entry.depth;
  Children children;
  kernel::expand<Level>(board, tiles_[ply], children);
  LaneSet moves = distinct_moves(board);
  int best = -kUnbounded;
  if (depth <= 4 && beta > kLeastScore) {
    moves = sweep<Level>(board, children, ply, beta, best);
    if (!moves) return best;
  }
  const Lane first = first_to_try(children, moves, entry, beta);
  MoveOrder order = order_moves<Level>(children, moves, first, ply, depth, beta);
  for (bool is_late = false; order.next(); is_late = true) {
    const Lane lane = order.lane();
    const int gain = children.points[lane];
    const int value =
        gain - descend(Level{}, children.board(lane), ply + 1, depth - 1, gain - beta + 1);
    if (value >= beta) {
      entry.best = static_cast<std::uint8_t>(lane);
      if (is_late) reward(ply, lane);
      return value;
    }
    if (budget_->exhausted()) break;
    best = std::max(best, value);
  }
  return best;
}

template <class Level>
int FullSearch::bound_of_node(const Bitboard& board, int ply, int depth, int beta) {
  if (depth <= 1) return depth == 0 ? 0 : kernel::most_points<Level>(board, tiles_[ply]);
  // The opponent has one move left, and a quiet move leaves it nothing.
  if (depth <= 3 && beta <= 0 &&
      kernel::has_quiet_move<Level>(board, tiles_[ply], tiles_[ply + 1])) {
    budget_->spend();
    return 0;
  }
  if (depth == 2) return bound_of_two<Level>(board, ply, beta);

  const std::uint64_t key = board_key(board);
  TableEntry entry{key,        static_cast<std::uint16_t>(ply),  -kUnbounded,
                   kUnbounded, static_cast<std::uint8_t>(depth), kMoves};
  TableEntry unstored{};
  TableEntry& stored = depth < kStoredDepth ? unstored : slot(key, ply, depth);
  if (stored.is(key, ply)) {
    // A deeper value is better, but it is not the value of the full tree of this depth.
    if (stored.depth == depth) {
      if (stored.lower >= beta) return stored.lower;
      if (stored.upper < beta) return stored.upper;
      entry = stored;
    }
    entry.best = stored.best;
  }
  if (!budget_->spend()) return 0;

  const int value = bound_of_moves<Level>(board, beta, entry);
  if (budget_->exhausted()) return 0;
  (value >= beta ? entry.lower : entry.upper) = static_cast<std::int16_t>(value);
  stored = entry;
  return value;
}

int FullSearch::descend(kernel::Scalar /*level*/, const Bitboard& board, int ply, int depth,
                        int beta) {
  return bound_of_node<kernel::Scalar>(board, ply, depth, beta);
}

int FullSearch::descend(kernel::Avx2 /*level*/, const Bitboard& board, int ply, int depth,
                        int beta) {
  return bound_of_node<kernel::Avx2>(board, ply, depth, beta);
}

int FullSearch::bound(const Node& node, int depth, int beta, Budget& budget) {
  budget_ = &budget;
  return avx2_ ? descend(kernel::Avx2{}, node.board, node.ply, depth, beta)
               : descend(kernel::Scalar{}, node.board, node.ply, depth, beta);
}

Lane FullSearch::known_move(const Node& node, int depth) {
  const std::uint64_t key = board_key(node.board);
  const TableEntry& entry = slot(key, node.ply, depth);
  return entry.is(key, node.ply) ? entry.best : kMoves;
}

}  // namespace vmakni::insert
